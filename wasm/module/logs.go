//go:build wasip1

package main

import (
	"errors"
	"slices"

	"github.com/crawlrules/crawlrules/wasm/logs"
)

// A handle is a position in analyses. Released ones are nil.
var analyses []*logs.Analysis

//go:wasmexport logs_start
func startLogs(robotsSize, proposedSize, optionsSize uint32) int32 {
	handle := slices.Index(analyses, nil)
	var options struct {
		logs.Options
		// An empty file is a file, so these say which are given.
		HasRobots   bool `json:"robots"`
		HasProposed bool `json:"proposed"`
	}
	status := answerWith(&options, robotsSize, proposedSize, optionsSize, func(robots, proposed []byte) (any, error) {
		if options.HasRobots {
			options.Robots = append([]byte{}, robots...)
		}
		if options.HasProposed {
			options.Proposed = append([]byte{}, proposed...)
		}
		a, err := logs.New(options.Options)
		if err != nil {
			return nil, err
		}
		if handle < 0 {
			handle, analyses = len(analyses), append(analyses, nil)
		}
		analyses[handle] = a
		return []byte{}, nil
	})
	if status == failed {
		return failed
	}
	return int32(handle)
}

func withAnalysis(handle int32, size uint32, operation func(*logs.Analysis, []byte) (any, error)) int32 {
	if handle < 0 || int(handle) >= len(analyses) || analyses[handle] == nil {
		return fail(errors.New("no analysis has this handle"))
	}
	return answer(size, 0, 0, func(argument, _, _ []byte) (any, error) { return operation(analyses[handle], argument) })
}

//go:wasmexport logs_write
func writeLog(handle int32, pieceSize uint32) int32 {
	return withAnalysis(handle, pieceSize, func(a *logs.Analysis, piece []byte) (any, error) {
		// However large the piece, the collector keeps up.
		for part := range slices.Chunk(piece, 1<<20) {
			_, _ = a.Write(part) // which never fails
			keepCollecting(len(part))
		}
		return []byte{}, nil
	})
}

//go:wasmexport logs_end_file
func endLogFile(handle int32, nameSize uint32) int32 {
	return withAnalysis(handle, nameSize, func(a *logs.Analysis, name []byte) (any, error) {
		a.EndFile(string(name))
		return []byte{}, nil
	})
}

//go:wasmexport logs_report
func reportLogs(handle int32) int32 {
	return withAnalysis(handle, 0, func(a *logs.Analysis, _ []byte) (any, error) { return a.Report(), nil })
}

//go:wasmexport logs_report_for
func reportLogsFor(handle int32, proposedSize uint32) int32 {
	return withAnalysis(handle, proposedSize, func(a *logs.Analysis, proposed []byte) (any, error) { return a.ReportFor(proposed) })
}

//go:wasmexport logs_release
func releaseLogs(handle int32) int32 {
	return withAnalysis(handle, 0, func(*logs.Analysis, []byte) (any, error) {
		analyses[handle] = nil
		return []byte{}, nil
	})
}
