// Package devserver is 'flint serve': it plays a game from its folder, and tells
// the open pages whenever a file is saved.
package devserver
