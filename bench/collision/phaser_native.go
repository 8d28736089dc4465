//go:build !js

package main

// phaserRoutes has none outside a browser.
func phaserRoutes(*field) ([]contender, error) { return nil, nil }

// phaserHordes has none either.
func phaserHordes(*arena) ([]hordeRoute, error) { return nil, nil }
