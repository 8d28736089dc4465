// Package apitest holds the tests of what Flint promises. One compares api.txt
// with the exported Go names and their JSON keys, the commands and flags, and
// the element's API. One compares saved.txt with the names that saves and
// recordings hold. The others compile and validate the manual's snippets, and follow its links.
package apitest
