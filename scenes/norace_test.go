//go:build !race

package scenes_test

const raceDetector = false
