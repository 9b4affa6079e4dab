//! Internal to gpui-mcp: the data that an app and a driver exchange.
