#[derive(clap::Args)]
pub struct Solve {}

impl Solve {
    pub fn run(self) -> anyhow::Result<crate::Exit> {
        anyhow::bail!("this command is not built yet")
    }
}
