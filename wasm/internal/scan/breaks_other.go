//go:build !amd64 || purego

package scan

// HasAVX2 says that assembly may run.
const HasAVX2 = false

func findBreaks(found []uint16, text string, base int) int {
	return findBreaksPortably(found, text, base)
}
