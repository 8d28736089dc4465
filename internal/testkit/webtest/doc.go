// Package webtest holds the browser tests of web/: the element, its frame, the inspector and the demo.
package webtest
