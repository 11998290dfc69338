#[derive(clap::Args)]
pub struct Assist {}

impl Assist {
    pub fn run(self) -> anyhow::Result<crate::Exit> {
        anyhow::bail!("this command is not built yet")
    }
}
