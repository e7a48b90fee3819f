//! How late a 1 kHz loop that does nothing is on this machine, as JSON: `empty_loop SECONDS`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let seconds: u32 = std::env::args().nth(1).ok_or("usage: empty_loop SECONDS")?.parse()?;
    println!("{}", serde_json::to_string(&ferrule_devices::time_empty_loop(1000 * seconds))?);
    Ok(())
}
