//! Showing a site in this computer's browser, which will not run one from files.

use std::io;
use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex, PoisonError};
use tiny_http::{Header, Request, Response, Server};
use wickmoor_editor::SiteViewer;
use wickmoor_share::Site;

/// A web server that only this computer can reach. It begins when it is first needed, and lasts as long as the program.
#[derive(Default)]
pub struct LocalSite {
    /// The address of the site, once the server has begun. It stays the same, so that the browser keeps its saves.
    address: Mutex<Option<String>>,
    site: Arc<Mutex<Option<Site>>>,
}

impl LocalSite {
    /// Serves a site in place of any before it, and returns its address.
    pub fn serve(&self, site: Site) -> io::Result<String> {
        *self.site.lock().unwrap_or_else(PoisonError::into_inner) = Some(site);
        let mut address = self.address.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(address) = &*address {
            return Ok(address.clone());
        }
        let server = Server::http((Ipv4Addr::LOCALHOST, 0)).map_err(io::Error::other)?;
        // Nobody can guess this, so the quest is hidden from other users and from pages that probe this computer.
        let folder = format!("/{:032x}/", fastrand::u128(..));
        let new_address = format!("http://{}{folder}", server.server_addr());
        let site = self.site.clone();
        std::thread::spawn(move || {
            for request in server.incoming_requests() {
                answer(request, &folder, &site);
            }
        });
        Ok(address.insert(new_address).clone())
    }
}

impl SiteViewer for LocalSite {
    fn show(&self, site: Site) -> io::Result<String> {
        let address = self.serve(site)?;
        webbrowser::open(&address).map_err(|cause| {
            io::Error::other(format!("no browser could be started ({cause}); open {address} in one"))
        })?;
        Ok(address)
    }
}

fn answer(request: Request, folder: &str, site: &Mutex<Option<Site>>) {
    let path = request.url().split('?').next().and_then(|path| path.strip_prefix(folder));
    let name = path.map(|name| if name.is_empty() { "index.html" } else { name });
    let site = site.lock().unwrap_or_else(PoisonError::into_inner);
    let response = match site.iter().flat_map(|site| &site.files).find(|file| Some(file.name) == name) {
        Some(file) => Response::from_data(file.bytes.clone()).with_header(content_type(file.name)),
        None => Response::from_data(Vec::new()).with_status_code(404),
    };
    drop(site);
    // A browser that has stopped listening needs no answer.
    let _ = request.respond(response);
}

fn content_type(name: &str) -> Header {
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("png") => "image/png",
        Some("webmanifest") => "application/manifest+json",
        Some("wasm") => "application/wasm",
        Some("txt") => "text/plain; charset=utf-8",
        _ => "application/octet-stream",
    };
    Header::from_bytes("Content-Type", kind).expect("these are plain ASCII")
}
