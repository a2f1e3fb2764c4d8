//go:build !purego

package accesslog

// markAVX2 is markPortably at 64 bytes a step. The length is -1 if no whole step has a line feed.
//
//go:noescape
func markAVX2(m *marks, text string) (length int, backslash bool)
