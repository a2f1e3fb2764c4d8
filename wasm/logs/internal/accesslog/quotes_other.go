//go:build !amd64 || purego

package accesslog

var markAVX2 = markPortably // never called
