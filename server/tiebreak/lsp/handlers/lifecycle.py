"""Starting, stopping, and what the editor says about its folders and its user."""

from lsprotocol import types

from tiebreak.lsp.server import Server


def register(server: Server) -> None:
    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        server.session.options = server.options.updated(params.initialization_options)
        encoding = server.workspace.position_encoding
        server.projects.encoding = types.PositionEncodingKind(encoding).value
        links = "text_document.publish_diagnostics.code_description_support"
        server.publisher.links_rules = server.client_can(links)
        # Helix opens a document when asked, but does not say that it can.
        client = params.client_info.name if params.client_info else ""
        can_show = server.client_can("window.show_document.support")
        server.shows_documents = client == "helix" or can_show
        # Neovim asks one question for all the changes, and shows none of them.
        can_annotate = server.client_can("workspace.workspace_edit.change_annotation_support")
        server.shows_previews = can_annotate and client != "Neovim"
        root = server.workspace.root_uri
        folders = [folder.uri for folder in params.workspace_folders or ()]
        server.projects.set_folders(folders or ([root] if root else []))

    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def change_folders(_params: types.DidChangeWorkspaceFoldersParams) -> None:
        server.projects.set_folders(folder.uri for folder in server.workspace.folders.values())

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def change_options(params: types.DidChangeConfigurationParams) -> None:
        server.session.options = server.options.updated(params.settings)
        server.projects.changes.announce()

    @server.feature(types.SHUTDOWN)
    def shut_down(_params: None) -> None:
        server.stop()

    @server.feature(types.EXIT)
    def leave(_params: None) -> None:
        server.stop()
