//go:build !purego

package scan

// HasAVX2 says that assembly may run.
var HasAVX2 = hasAVX2()

func findBreaks(found []uint16, text string, base int) int {
	if HasAVX2 {
		return findBreaksAVX2(found, text, base)
	}
	return findBreaksPortably(found, text, base)
}

//go:noescape
func findBreaksAVX2(found []uint16, text string, base int) int

// hasAVX2 also asks for BMI1 and POPCNT, and that the system saves the registers.
func hasAVX2() bool
