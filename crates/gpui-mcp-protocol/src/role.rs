//! What kind of thing a node is.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantNames};

/// ARIA's roles, those that only AccessKit has, and `text`. Each is written in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[derive(Display, EnumString, IntoStaticStr, VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[rustfmt::skip]
pub enum Role {
    Abbr, Alert, AlertDialog, Application, Article, Audio, Banner, Blockquote, Button, Canvas,
    Caption, Caret, Cell, CheckBox, Code, ColorWell, ColumnHeader, ComboBox, Comment,
    Complementary, ContentDeletion, ContentInfo, ContentInsertion, Definition, Deletion,
    DescriptionList, Details, Dialog, Directory, DocAbstract, DocAcknowledgements, DocAfterword,
    DocAppendix, DocBackLink, DocBiblioEntry, DocBibliography, DocBiblioRef, DocChapter,
    DocColophon, DocConclusion, DocCover, DocCredit, DocCredits, DocDedication, DocEndnote,
    DocEndnotes, DocEpigraph, DocEpilogue, DocErrata, DocExample, DocFootnote, DocForeword,
    DocGlossary, DocGlossRef, DocIndex, DocIntroduction, DocNoteRef, DocNotice, DocPageBreak,
    DocPageFooter, DocPageHeader, DocPageList, DocPart, DocPreface, DocPrologue, DocPullquote,
    DocQna, DocSubtitle, DocTip, DocToc, Document, EmbeddedObject, Emphasis, Feed, Figure,
    FigureCaption, Footer, Form, GraphicsDocument, GraphicsObject, GraphicsSymbol, Grid,
    GridCell, Header, Heading, Iframe, IframePresentational, Image, ImeCandidate, Insertion,
    Keyboard, LayoutTable, LayoutTableCell, LayoutTableRow, Legend, LineBreak, Link, List,
    ListBox, ListGrid, ListItem, ListMarker, Log, Main, Mark, Marquee, Math, Menu, MenuBar,
    MenuItem, MenuItemCheckBox, MenuItemRadio, Meter, Navigation, Note, Option, Pane, Paragraph,
    PdfActionableHighlight, PdfRoot, PluginObject, ProgressBar, Radio, RadioGroup, Region,
    RootWebArea, Row, RowGroup, RowHeader, Ruby, RubyAnnotation, ScrollBar, ScrollView, Search,
    SearchBox, Section, SectionFooter, SectionHeader, Separator, Slider, SpinButton, Status,
    Strong, Subscript, Suggestion, Superscript, SvgRoot, Switch, Tab, Table, TabList, TabPanel,
    Term, Terminal, Text, TextBox, TextRun, Time, Timer, TitleBar, Toolbar, Tooltip, Tree,
    TreeGrid, TreeItem, Video, WebView, Window,
    /// It also stands for a role that only a newer peer knows.
    #[default]
    #[serde(other)]
    Group,
}

impl Role {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        Self::VARIANTS.iter().copied()
    }

    pub fn is_dialog(self) -> bool {
        matches!(self, Self::Dialog | Self::AlertDialog)
    }

    pub fn is_menu_item(self) -> bool {
        matches!(
            self,
            Self::MenuItem | Self::MenuItemCheckBox | Self::MenuItemRadio
        )
    }
}
