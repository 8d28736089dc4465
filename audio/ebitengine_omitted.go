//go:build js && flint_webaudio

package audio

// The flint command sets the tag for a program that does not import Ebitengine's package audio. That leaves the decoders
// out of the download, and the driver, whose blob: script a Content Security Policy would refuse.
func openEbitengine() output { return nil }
