// Package wasmbuild builds the wasm programs that play games, compresses them, and caches both.
//
// The stock player is built from the source that the command carries, so an
// installed command needs neither a clone nor a published module. A release
// archive holds it ready made, beside the command.
package wasmbuild
