import { render } from "preact";
import { App } from "./App";
import { warmUp } from "./engine/client";
import "./styles/base.css";
import "./styles/tiles.css";
import "./styles/screens.css";

warmUp();
render(<App />, document.getElementById("app")!);
