import { openEditor } from "./layout.js";
import { Server } from "./server.js";

openEditor(document.body, new Server()).catch(({ message }) => document.body.replaceChildren(message));
