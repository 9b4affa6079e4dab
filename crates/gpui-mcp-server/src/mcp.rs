//! The driver's session as an MCP server.

mod blocking;
mod messages;
mod resource_list;
mod stdio;
mod tools;

pub use stdio::Stdio;
pub use tools::Listing;

use blocking::Worker;
use gpui_mcp_driver::internal::{self as driver, INSTRUCTIONS, Session};
use gpui_mcp_protocol::{Code, Error};
use rmcp::{
    ErrorData, Peer, RoleServer, ServerHandler,
    model::*,
    service::{RequestContext, SubscriptionContext},
    task_manager::TaskManager,
};
use std::sync::{Arc, Mutex};
use tokio_util::sync::{CancellationToken, DropGuard};

type Context = RequestContext<RoleServer>;

pub struct Server {
    worker: Worker,
    listing: Listing,
    tasks: TaskManager,
    /// The client will ask nothing more.
    closed: CancellationToken,
    /// Holds the one subscription that `resources/subscribe` can make.
    subscription: Mutex<Option<DropGuard>>,
    /// Holds the watch for changes to the list of resources that the client was last given.
    list_watch: Mutex<Option<DropGuard>>,
}

impl Server {
    /// `closed` ends subscriptions, and `stop` ends calls too.
    pub fn new(
        session: Arc<Session>,
        listing: Listing,
        closed: CancellationToken,
        stop: CancellationToken,
    ) -> Self {
        Self {
            worker: Worker::new(session, stop),
            listing,
            tasks: TaskManager::new(),
            closed,
            subscription: Mutex::default(),
            list_watch: Mutex::default(),
        }
    }

    fn keep_subscription(&self, subscription: Option<DropGuard>) {
        *self.subscription.lock().expect("no holder panics") = subscription;
    }

    /// Tells a client that holds the list `known` whenever that changes.
    fn announce_changes(&self, peer: Peer<RoleServer>, mut known: Vec<driver::Resource>) {
        let (worker, until) = (self.worker.clone(), self.closed.child_token());
        *self.list_watch.lock().expect("no holder panics") = Some(until.clone().drop_guard());
        tokio::spawn(async move {
            while let Some(now) = resource_list::change(&worker, &known, &until).await
                && peer.notify_resource_list_changed().await.is_ok()
            {
                known = now;
            }
        });
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let capabilities = ServerCapabilities::builder()
            .enable_tools()
            .enable_resources()
            .enable_resources_list_changed()
            .enable_resources_subscribe()
            .enable_tasks()
            .build();
        ServerConfig::new(capabilities)
            .with_server_info(Implementation::new("gpui-mcp", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn initialize(
        &self,
        request: InitializeRequestParams,
        context: Context,
    ) -> Result<InitializeResult, ErrorData> {
        context.peer.set_peer_info(request.clone());
        let mut result = self.negotiate_initialize(&request)?;
        // The versions that have this handshake are older than extensions, and so than tasks.
        result.capabilities.extensions = None;
        Ok(result)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: Context,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.listing.tools()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: Context,
    ) -> Result<CallToolResponse, ErrorData> {
        tools::call(&self.worker, &self.tasks, request, context).await
    }

    async fn get_task(
        &self,
        request: GetTaskParams,
        _: Context,
    ) -> Result<GetTaskResult, ErrorData> {
        Ok(GetTaskResult::new(self.tasks.get_task(&request.task_id)?))
    }

    async fn update_task(&self, request: UpdateTaskParams, _: Context) -> Result<(), ErrorData> {
        self.tasks
            .update_task(&request.task_id, request.input_responses)
    }

    async fn cancel_task(&self, request: CancelTaskParams, _: Context) -> Result<(), ErrorData> {
        self.tasks.cancel_task(&request.task_id)
    }

    async fn list_resources(
        &self,
        _: Option<PaginatedRequestParams>,
        context: Context,
    ) -> Result<ListResourcesResult, ErrorData> {
        let listed = self
            .worker
            .run(context.ct.clone(), |session, _| Ok(session.resources()));
        let resources = listed.await.map_err(resource_error)?;
        // A client of a later version asks for these, with `subscriptions/listen`.
        if context.protocol_version() < Some(ProtocolVersion::V_2026_07_28) {
            self.announce_changes(context.peer, resources.clone());
        }
        let resources = resources.into_iter().map(|resource| {
            Resource::new(resource.uri, resource.name)
                .with_description(resource.description)
                .with_mime_type(resource.mime_type)
        });
        Ok(ListResourcesResult::with_all_items(resources.collect()))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        context: Context,
    ) -> Result<ReadResourceResponse, ErrorData> {
        let uri = request.uri.clone();
        let read = self
            .worker
            .run(context.ct, move |session, _| session.read_resource(&uri));
        let (mime_type, text) = read.await.map_err(resource_error)?;
        let contents = ResourceContents::text(text, request.uri).with_mime_type(mime_type);
        Ok(ReadResourceResult::new(vec![contents]).into())
    }

    async fn subscribe(
        &self,
        request: SubscribeRequestParams,
        context: Context,
    ) -> Result<(), ErrorData> {
        if request.uri != messages::URI {
            let (uri, only) = (request.uri, messages::URI);
            let message = format!("unsupported: {uri} sends no updates; only {only} does");
            return Err(ErrorData::invalid_params(message, None));
        }
        let until = self.closed.child_token();
        self.keep_subscription(Some(until.clone().drop_guard()));
        let mut arrivals = messages::Arrivals::new(self.worker.clone(), until);
        tokio::spawn(async move {
            while arrivals.next().await {
                let update = ResourceUpdatedNotificationParam::new(messages::URI);
                if context.peer.notify_resource_updated(update).await.is_err() {
                    break;
                }
            }
        });
        Ok(())
    }

    async fn unsubscribe(
        &self,
        request: UnsubscribeRequestParams,
        _: Context,
    ) -> Result<(), ErrorData> {
        if request.uri == messages::URI {
            self.keep_subscription(None);
        }
        Ok(())
    }

    fn accepted_subscription_filter(&self, _: &SubscriptionFilter) -> Option<SubscriptionFilter> {
        let mut filter = SubscriptionFilter::new();
        filter.resource_subscriptions = Some(vec![messages::URI.into()]);
        filter.resources_list_changed = Some(true);
        Some(filter)
    }

    async fn listen(&self, context: SubscriptionContext) -> Result<(), ErrorData> {
        let notify = async {
            let uris = context.accepted().resource_subscriptions.as_ref();
            if uris.is_none_or(Vec::is_empty) {
                return self.closed.cancelled().await;
            }
            let mut arrivals = messages::Arrivals::new(self.worker.clone(), self.closed.clone());
            let sink = context.sink();
            while arrivals.next().await && sink.notify_resource_updated(messages::URI).await.is_ok()
            {
            }
        };
        let announce = async {
            if context.accepted().resources_list_changed == Some(true) {
                // From the list as it is now, so that no change after the request goes untold.
                let listed = self
                    .worker
                    .run(self.closed.clone(), |session, _| Ok(session.resources()));
                let mut known = listed.await.unwrap_or_default();
                while let Some(now) =
                    resource_list::change(&self.worker, &known, &self.closed).await
                    && context.sink().notify_resource_list_changed().await.is_ok()
                {
                    known = now;
                }
            }
            self.closed.cancelled().await
        };
        tokio::select! {
            () = notify => {}
            () = announce => {}
            () = context.cancelled() => {}
        }
        Ok(())
    }
}

fn resource_error(error: Error) -> ErrorData {
    match error.code {
        Code::NotFound | Code::InvalidArgument => {
            ErrorData::resource_not_found(error.to_string(), None)
        }
        _ => ErrorData::internal_error(error.to_string(), None),
    }
}
