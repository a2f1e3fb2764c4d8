// index.jsx says why this exists.
import "../widget.js";
