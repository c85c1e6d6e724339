//! `Play Wickmoor.exe` in the Windows archive, which starts the `wickmoor.exe` beside it with no console.
//!
//! Windows gives each program a console or none when it is linked, and the commands need one to print to.
#![windows_subsystem = "windows"]

use std::process::{Command, Stdio};

fn main() -> std::io::Result<()> {
    let program = std::env::current_exe()?.with_file_name(format!("wickmoor{}", std::env::consts::EXE_SUFFIX));
    let mut game = Command::new(&program);
    game.args(std::env::args_os().skip(1)).stdin(Stdio::null());
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut game, CREATE_NO_WINDOW);
    }
    let complaint = match game.output() {
        Ok(output) if output.status.success() => return Ok(()),
        Ok(output) => output.stderr,
        Err(error) => format!("{} cannot be started: {error}", program.display()).into_bytes(),
    };
    // With no console, this is the only way to show what went wrong.
    let note = std::env::temp_dir().join("Wickmoor could not go on.txt");
    std::fs::write(&note, complaint)?;
    Command::new("notepad").arg(note).status()?;
    Ok(())
}
