// Package nodestub lets a program that links Ebitengine start under Node, as a game's tests do when they run as wasm.
// Ebitengine reads the page as it is initialised, and Node has none.
//
// Import it for its effect. Go initialises packages in the order of their paths, as far as their imports allow, so
// this one comes before Ebitengine's for as long as it imports only syscall/js.
package nodestub
