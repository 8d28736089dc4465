//go:build !js

package typeset

// Find returns nil, since there is no browser.
func Find() Typesetter { return nil }
