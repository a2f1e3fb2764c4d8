//go:build !unix

package atomicfile

import (
	"io/fs"
	"os"
)

// On Windows a file gets its folder's permissions, and a signal cannot be sent again.

func keepPermissions(*os.File, fs.FileInfo) {}

func postponeInterrupts() (resume func()) { return func() {} }
