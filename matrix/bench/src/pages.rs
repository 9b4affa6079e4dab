//! The fixture's scenes as web pages, served on loopback.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::thread;

use anyhow::{Result, bail};

/// Serves the page for the fixture's command line `scene` from now on, and gives its address.
pub fn serve(scene: &str) -> Result<String> {
    let page = format!("{}{}", include_str!("../pages/head.html"), body(scene)?);
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let address = format!("http://{}/", listener.local_addr()?);
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            // A browser opens connections in advance, and leaves some silent.
            let page = page.clone();
            thread::spawn(move || answer(stream, &page));
        }
    });
    Ok(address)
}

fn answer(mut stream: TcpStream, page: &str) -> io::Result<()> {
    for line in BufReader::new(&stream).lines() {
        if line?.is_empty() {
            break;
        }
    }
    write!(
        stream,
        "HTTP/1.0 200 OK\r\nContent-Type: text/html\r\nContent-Length: {}\r\n\r\n{page}",
        page.len()
    )
}

/// The buttons of the scene `big`, five to a row.
pub fn cells(count: u32) -> String {
    let cell = |index| format!("<button id=\"cell-{index}\">Cell {index}</button>");
    let cells: Vec<_> = (0..count).map(cell).collect();
    let row = |cells: &[String]| format!("<div class=\"row\">{}</div>", cells.concat());
    cells.chunks(5).map(row).collect()
}

fn body(scene: &str) -> Result<String> {
    if let Some(count) = scene.strip_prefix("big count=") {
        let rows = cells(count.parse()?);
        return Ok(include_str!("../pages/big.html").replace("<!-- cells -->", &rows));
    }
    Ok(match scene {
        "basics" => include_str!("../pages/basics.html"),
        "keys" => include_str!("../pages/keys.html"),
        "pointer" => include_str!("../pages/pointer.html"),
        _ => bail!("the scene `{scene}` has no page"),
    }
    .into())
}
