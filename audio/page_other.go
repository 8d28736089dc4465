//go:build !js

package audio

func canMakeSound() bool { return true }

func watchVisibility(func(hidden bool)) {}

func openFrame() output { return nil }
