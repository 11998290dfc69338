#[derive(clap::Args)]
pub struct Merge {}

impl Merge {
    pub fn run(self) -> anyhow::Result<crate::Exit> {
        anyhow::bail!("this command is not built yet")
    }
}
