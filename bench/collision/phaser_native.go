//go:build !js

package main

// phaserRoutes has none outside a browser.
func phaserRoutes(*field) ([]contender, error) { return nil, nil }
