//! A `#[test]` that hands its function to the conformance suites' own runner.

use proc_macro::TokenStream;
use quote::quote;
use syn::{Error, ItemFn, parse_macro_input};

#[proc_macro_attribute]
pub fn test(_: TokenStream, item: TokenStream) -> TokenStream {
    let function = parse_macro_input!(item as ItemFn);
    let of_libtest = |attribute: &&syn::Attribute| {
        attribute.path().is_ident("ignore") || attribute.path().is_ident("should_panic")
    };
    if let Some(attribute) = function.attrs.iter().find(of_libtest) {
        let advice = "this has no effect in a conformance suite; use `only!` or `known_failure`";
        return Error::new_spanned(attribute, advice)
            .into_compile_error()
            .into();
    }
    let name = &function.sig.ident;
    quote! {
        #function
        ::gpui_mcp_conformance::runner::submit! {
            ::gpui_mcp_conformance::runner::Test {
                path: concat!(module_path!(), "::", stringify!(#name)),
                run: #name,
            }
        }
    }
    .into()
}
