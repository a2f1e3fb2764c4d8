//go:build wasip1

package main

import "runtime"

var (
	inputSinceCheck int
	kept            uint64 // the heap's size after the last collection between calls
	stats           runtime.MemStats
)

// keepCollecting is called with the size of each call's input, and collects
// garbage once the heap has doubled. Go's own collector goes by what the last call
// had in use, so memory would grow from call to call. That is slow: past 32 MiB,
// V8 may collect the host's whole heap for each step of 512 KiB.
func keepCollecting(inputSize int) {
	const bytesPerCall, bytesPerCheck = 256, 256 << 10
	if inputSinceCheck += inputSize + bytesPerCall; inputSinceCheck >= bytesPerCheck {
		collectIfDoubled()
	}
}

func collectIfDoubled() {
	const slack = 4 << 20
	inputSinceCheck = 0
	if runtime.ReadMemStats(&stats); stats.HeapAlloc > 2*kept+slack {
		runtime.GC()
		runtime.ReadMemStats(&stats)
		kept = stats.HeapAlloc
	}
}
