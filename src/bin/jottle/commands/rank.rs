#[derive(clap::Args)]
pub struct Rank {}

impl Rank {
    pub fn run(self) -> anyhow::Result<crate::Exit> {
        anyhow::bail!("this command is not built yet")
    }
}
