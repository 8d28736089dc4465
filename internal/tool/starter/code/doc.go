// Package code is the Go starter's own code. 'flint new --go' copies spin.go as it is,
// and the .txt files without that suffix.
package code
