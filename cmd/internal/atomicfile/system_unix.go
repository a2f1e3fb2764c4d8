//go:build unix

package atomicfile

import (
	"io/fs"
	"os"
	"os/signal"
	"syscall"
)

// keepPermissions does what it may: only root can give a file away, and some
// file systems have neither owners nor modes.
func keepPermissions(file *os.File, old fs.FileInfo) {
	if stat, found := old.Sys().(*syscall.Stat_t); found {
		_ = file.Chown(-1, int(stat.Gid))
		_ = file.Chown(int(stat.Uid), -1)
	}
	_ = file.Chmod(old.Mode().Perm())
}

// postponeInterrupts keeps Ctrl-C from leaving a temporary file in a folder
// that is about to be published.
func postponeInterrupts() (resume func()) {
	caught := make(chan os.Signal, 1)
	signal.Notify(caught, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)
	return func() {
		signal.Stop(caught)
		if len(caught) > 0 {
			_ = syscall.Kill(os.Getpid(), (<-caught).(syscall.Signal))
		}
	}
}
