#[derive(clap::Args)]
pub struct Verify {}

impl Verify {
    pub fn run(self) -> anyhow::Result<crate::Exit> {
        anyhow::bail!("this command is not built yet")
    }
}
