#[derive(clap::Args)]
pub struct Bench {}

impl Bench {
    pub fn run(self) -> anyhow::Result<crate::Exit> {
        anyhow::bail!("this command is not built yet")
    }
}
