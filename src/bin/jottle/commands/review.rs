#[derive(clap::Args)]
pub struct Review {}

impl Review {
    pub fn run(self) -> anyhow::Result<crate::Exit> {
        anyhow::bail!("this command is not built yet")
    }
}
