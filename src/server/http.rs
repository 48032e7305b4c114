//! The port that serves `/metrics` and `/health`.

use std::{collections::VecDeque, convert::Infallible, future::ready, rc::Rc, time::Duration};

use hyper::{
    Method, Response, StatusCode,
    header::{ALLOW, CONTENT_TYPE, HeaderValue},
    server::conn::http1,
    service::service_fn,
};
use hyper_util::rt::TokioIo;
use liegeward_core::{
    host::next_connection,
    rules::cluster::{self, Status},
};
use tokio::{
    net::{TcpListener, TcpStream},
    task::{JoinHandle, spawn_local},
    time::timeout,
};

use super::Server;

const MAX_REQUEST_BYTES: usize = 8192;
/// One more closes the oldest, so that idle connections keep nobody waiting and cannot use up the file handles.
const MAX_CONNECTIONS: usize = 64;
const PATIENCE: Duration = Duration::from_secs(10);
const PLAIN: &str = "text/plain; charset=utf-8";
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

impl Server {
    pub(super) async fn serve_metrics(self: Rc<Self>, listener: TcpListener) {
        let mut connections: VecDeque<JoinHandle<()>> = VecDeque::new();
        loop {
            let (stream, _) = next_connection("metrics", || listener.accept()).await;
            connections.retain(|connection| !connection.is_finished());
            if connections.len() == MAX_CONNECTIONS
                && let Some(oldest) = connections.pop_front()
            {
                oldest.abort();
            }
            connections.push_back(spawn_local(self.clone().serve_request(stream)));
            // A request that has arrived is read before a burst of later connections can push it out.
            tokio::task::yield_now().await;
        }
    }

    async fn serve_request(self: Rc<Self>, stream: TcpStream) {
        let service = service_fn(|request: hyper::Request<_>| {
            ready(Ok::<_, Infallible>(self.respond(request.method(), request.uri().path())))
        });
        let connection = http1::Builder::new()
            .keep_alive(false)
            .half_close(true)
            .title_case_headers(true)
            .max_buf_size(MAX_REQUEST_BYTES)
            .serve_connection(TokioIo::new(stream), service);
        if let Ok(Err(cause)) = timeout(PATIENCE, connection).await {
            tracing::debug!("a request for metrics failed: {cause}");
        }
    }

    fn cluster_trouble(&self) -> Option<String> {
        match cluster::status(&self.hub.world()) {
            Status::Down(cause) => Some(format!("play goes on, but the cluster's database is out of reach: {cause}")),
            Status::CatchingUp => Some("this realm is catching up with its cluster".to_owned()),
            Status::Alone | Status::Up => None,
        }
    }

    fn respond(&self, method: &Method, path: &str) -> Response<String> {
        if method != Method::GET && method != Method::HEAD {
            let mut refusal = response(StatusCode::METHOD_NOT_ALLOWED, PLAIN, String::new());
            refusal.headers_mut().insert(ALLOW, HeaderValue::from_static("GET, HEAD"));
            return refusal;
        }
        let trouble = self.store.borrow().health().trouble.or_else(|| self.cluster_trouble());
        match (path, trouble) {
            ("/metrics", _) => response(StatusCode::OK, OPEN_METRICS, self.hub.metered(|| self.metrics())),
            ("/health", None) => response(StatusCode::OK, PLAIN, "ok\n".to_owned()),
            ("/health", Some(trouble)) => response(StatusCode::SERVICE_UNAVAILABLE, PLAIN, trouble + "\n"),
            _ => response(StatusCode::NOT_FOUND, PLAIN, "GET /metrics or /health\n".to_owned()),
        }
    }
}

fn response(status: StatusCode, kind: &'static str, body: String) -> Response<String> {
    let mut response = Response::new(body);
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(kind));
    response
}
