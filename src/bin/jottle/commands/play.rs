#[derive(clap::Args)]
pub struct Play {}

impl Play {
    pub fn run(self) -> anyhow::Result<crate::Exit> {
        anyhow::bail!("this command is not built yet")
    }
}
