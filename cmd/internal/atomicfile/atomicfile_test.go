//go:build unix

package atomicfile

import (
	"errors"
	"os"
	"syscall"
	"testing"
)

func TestReplaceKeepsModeAndLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	defer syscall.Umask(syscall.Umask(0o077))
	err := errors.Join(
		os.Mkdir("site", 0o755), os.WriteFile("real", []byte("old"), 0o600), os.Chmod("real", 0o664),
		os.Symlink("../real", "site/link"), os.Symlink("../new", "site/dangling"),
		Replace("site/link", []byte("a")), Replace("site/dangling", []byte("b")),
	)
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{"real": "a", "new": "b"} {
		if got, err := os.ReadFile(path); string(got) != want {
			t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
		}
	}
	if info, err := os.Stat("real"); err != nil || info.Mode() != 0o664 {
		t.Errorf("got %v, %v; want mode 664", info, err)
	}
}

func TestReplaceKeepsTheOwner(t *testing.T) {
	t.Chdir(t.TempDir())
	user, group := os.Getuid(), os.Getgid()
	if user == 0 { // who alone can give a file away
		user, group = 1234, 5678
	}
	if err := errors.Join(os.WriteFile("file", nil, 0o640), os.Chown("file", user, group), Replace("file", []byte("a"))); err != nil {
		t.Fatal(err)
	}
	var got syscall.Stat_t
	if err := syscall.Stat("file", &got); err != nil || int(got.Uid) != user || int(got.Gid) != group {
		t.Errorf("got %d:%d, %v; want %d:%d", got.Uid, got.Gid, err, user, group)
	}
}

func TestReplaceRefusesALoopOrAFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.Symlink("loop", "loop"), os.Mkdir("folder", 0o755)); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"loop", "folder", "absent/file"} {
		if Replace(path, nil) == nil {
			t.Errorf("%s: no error", path)
		}
	}
}
