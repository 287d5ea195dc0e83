//! The program on a console of Windows. A process has only one console, so a second process works this one.

#![allow(unsafe_code)]

use std::fs::File;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::Command;

use assert_cmd::assert::Assert;
use windows_sys::Win32::System::Console::{
    AttachConsole, COORD, CTRL_C_EVENT, FreeConsole, GenerateConsoleCtrlEvent, INPUT_RECORD, INPUT_RECORD_0, KEY_EVENT,
    KEY_EVENT_RECORD, KEY_EVENT_RECORD_0, LEFT_CTRL_PRESSED, ReadConsoleOutputCharacterW, SetConsoleCtrlHandler,
    WriteConsoleInputW,
};
use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;

use crate::mock::in_role;
use crate::running::{Running, wait_until};

/// Stands for the End key among the keys to press.
pub(crate) const END: char = '⇲';

/// Gives `command` a console of its own, without a window.
pub(crate) fn give_one_to(command: &mut Command) {
    command.creation_flags(CREATE_NO_WINDOW);
}

/// Runs the program in `home`. Each step waits for a text on the screen, and then presses its keys all at once.
pub(crate) fn run(home: &Path, words: &str, steps: &[(&str, &str)]) -> Assert {
    let mut typist = in_role(&format!("type {}", serde_json::json!([words, steps])));
    give_one_to(typist.current_dir(home).env("REVERSES_HOME", home));
    assert_cmd::Command::from(typist).assert()
}

/// Ends the process if `role` is `ctrl-c ID`, or the one that `run` gives.
pub(crate) fn play_role(role: &str) {
    match role.split_once(' ') {
        Some(("ctrl-c", id)) => press_ctrl_c(id.parse().unwrap()),
        Some(("type", script)) => type_at_program(serde_json::from_str(script).unwrap()),
        _ => {}
    }
}

fn press_ctrl_c(process: u32) -> ! {
    // SAFETY: none of these calls takes a pointer. Without a handler, the third makes this process ignore Ctrl-C.
    unsafe {
        FreeConsole();
        assert!(AttachConsole(process) != 0 && SetConsoleCtrlHandler(None, 1) != 0);
        assert!(GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0) != 0);
    }
    std::process::exit(0)
}

fn type_at_program((words, steps): (String, Vec<(String, String)>)) -> ! {
    let mut program = Command::new(env!("CARGO_BIN_EXE_reverses"));
    program.args(words.split(' ')).stdin(open("CONIN$")).stdout(open("CONOUT$")).stderr(open("CONOUT$"));
    let mut running = Running(program.spawn().unwrap());
    for (text, keys) in steps {
        wait_until(&text, || screen().contains(&text));
        press(&keys);
    }
    std::process::exit(running.status().unwrap())
}

fn open(name: &str) -> File {
    File::options().read(true).write(true).open(name).unwrap()
}

fn screen() -> String {
    let (screen, mut cells, mut count) = (open("CONOUT$"), vec![0; 20_000], 0);
    let (handle, room, top) = (screen.as_raw_handle(), cells.len() as u32, COORD { X: 0, Y: 0 });
    // SAFETY: the handle is open, and `cells` has the room that is stated.
    let read = unsafe { ReadConsoleOutputCharacterW(handle, cells.as_mut_ptr(), room, top, &mut count) };
    assert!(read != 0);
    String::from_utf16_lossy(&cells[..count as usize])
}

fn press(keys: &str) {
    const VK_RETURN: u16 = 0x0d;
    const VK_END: u16 = 0x23;
    let record = |letter: char, is_down: bool| {
        let (key, unit, modifiers) = match letter {
            END => (VK_END, 0, 0),
            '\r' => (VK_RETURN, letter as u16, 0),
            '\x01'..='\x1a' => (u16::from(b'@') + letter as u16, letter as u16, LEFT_CTRL_PRESSED),
            _ => (0, letter as u16, 0),
        };
        let event = KEY_EVENT_RECORD {
            bKeyDown: is_down.into(),
            wRepeatCount: 1,
            wVirtualKeyCode: key,
            wVirtualScanCode: 0,
            uChar: KEY_EVENT_RECORD_0 { UnicodeChar: unit },
            dwControlKeyState: modifiers,
        };
        INPUT_RECORD { EventType: KEY_EVENT as u16, Event: INPUT_RECORD_0 { KeyEvent: event } }
    };
    let records: Vec<_> = keys.chars().flat_map(|letter| [record(letter, true), record(letter, false)]).collect();
    let (keyboard, count) = (open("CONIN$"), records.len() as u32);
    // SAFETY: the handle is open, and `records` has the length that is stated.
    assert!(unsafe { WriteConsoleInputW(keyboard.as_raw_handle(), records.as_ptr(), count, &mut 0) } != 0);
}
