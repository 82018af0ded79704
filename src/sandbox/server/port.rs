//! The listening socket, which can be made to refuse connections.

use std::future::poll_fn;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Poll;
use std::time::Duration;

use futures_util::task::AtomicWaker;
use tokio::net::{TcpListener, TcpSocket, TcpStream};

#[derive(Clone)]
pub struct Port {
    pub address: SocketAddr,
    socket: Arc<Mutex<Option<Socket>>>,
    opened: Arc<AtomicWaker>,
}

enum Socket {
    Listening(TcpListener),
    /// Only bound, so that nothing else takes the port.
    Refusing(TcpSocket),
}

impl Port {
    pub fn on_loopback() -> io::Result<Self> {
        let socket = bound((Ipv4Addr::LOCALHOST, 0).into())?;
        let address = socket.local_addr()?;
        let socket = Arc::new(Mutex::new(Some(Socket::Refusing(socket))));
        let port = Self { address, socket, opened: Arc::default() };
        port.listen().map(|()| port)
    }

    pub fn listen(&self) -> io::Result<()> {
        let mut socket = self.socket();
        if let Some(Socket::Refusing(bound)) =
            socket.take_if(|it| matches!(it, Socket::Refusing(_)))
        {
            *socket = Some(Socket::Listening(bound.listen(1024)?));
        }
        self.opened.wake();
        Ok(())
    }

    pub fn refuse(&self) -> io::Result<()> {
        let mut socket = self.socket();
        *socket = None;
        *socket = Some(Socket::Refusing(bound(self.address)?));
        Ok(())
    }

    fn socket(&self) -> MutexGuard<'_, Option<Socket>> {
        self.socket.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn bound(address: SocketAddr) -> io::Result<TcpSocket> {
    let socket = TcpSocket::new_v4()?;
    socket.set_reuseaddr(true)?;
    socket.bind(address).map(|()| socket)
}

impl axum::serve::Listener for Port {
    type Io = TcpStream;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (TcpStream, SocketAddr) {
        loop {
            let accepted = poll_fn(|context| {
                self.opened.register(context.waker());
                match &*self.socket() {
                    Some(Socket::Listening(listener)) => listener.poll_accept(context),
                    _ => Poll::Pending,
                }
            });
            match accepted.await {
                Ok((stream, peer)) => {
                    // Without lingering, a dropped socket is reset. Both fail only on a closed one.
                    stream.set_nodelay(true).and_then(|()| stream.set_zero_linger()).ok();
                    return (stream, peer);
                }
                Err(_) => tokio::time::sleep(Duration::from_millis(10)).await,
            }
        }
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        Ok(self.address)
    }
}
