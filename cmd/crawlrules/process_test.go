//go:build unix

package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// inSite moves to a folder with a large policy, and a large robots.txt that
// has something to fix.
func inSite(t *testing.T) (robots []byte) {
	t.Helper()
	t.Chdir(t.TempDir())
	policy, robots := []byte("disallow = ["), []byte("User-agent: *\nDissallow: /typo\n")
	for i := range 5000 {
		policy, robots = fmt.Appendf(policy, "'/new/%d/',", i), fmt.Appendf(robots, "Disallow: /old/%d/\n", i)
	}
	err := errors.Join(os.WriteFile("crawlrules.toml", append(policy, ']'), 0o644), os.WriteFile("robots.txt", robots, 0o640), os.Chmod("robots.txt", 0o640))
	if err != nil {
		t.Fatal(err)
	}
	return robots
}

var rewriters = []string{"generate -o robots.txt --force", "lint --fix robots.txt"}

// state returns robots.txt, which must have kept its mode, and any temporary files.
func state(t *testing.T) (robots []byte, temporary []string) {
	t.Helper()
	robots, err := os.ReadFile("robots.txt")
	if info, _ := os.Stat("robots.txt"); err != nil || info.Mode() != 0o640 {
		t.Fatalf("robots.txt: %v, %v", info, err)
	}
	return robots, temporaryFiles()
}

func temporaryFiles() []string {
	names, _ := filepath.Glob(".*")
	return names
}

func TestAFullDiskLeavesTheOldFile(t *testing.T) {
	for _, command := range rewriters {
		old := inSite(t)
		output, err := exec.Command("sh", "-c", "ulimit -f 8; crawlrules "+command).CombinedOutput()
		if exit, _ := errors.AsType[*exec.ExitError](err); exit == nil || exit.ExitCode() != exitTrouble ||
			string(output) != "error: cannot write robots.txt: file too large\n" {
			t.Errorf("%s: %v, %q", command, err, output)
		}
		if got, temporary := state(t); !bytes.Equal(got, old) || temporary != nil {
			t.Errorf("%s changed the file, or left %q", command, temporary)
		}
	}
}

func TestASignalLeavesAWholeFile(t *testing.T) {
	for _, command := range rewriters {
		inSite(t)
		if err := exec.Command("crawlrules", strings.Fields(command)...).Run(); err != nil {
			t.Fatal(err)
		}
		finished, _ := state(t)
		for _, signal := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL} {
			old := inSite(t)
			signalWhileWriting(t, exec.Command("crawlrules", strings.Fields(command)...), signal)
			got, temporary := state(t)
			if !bytes.Equal(got, old) && !bytes.Equal(got, finished) || temporary != nil && signal != syscall.SIGKILL {
				t.Errorf("%s, %v: %d bytes are left, and %q", command, signal, len(got), temporary)
			}
		}
	}
}

// signalWhileWriting sends the signal as soon as it sees a temporary file.
func signalWhileWriting(t *testing.T, cmd *exec.Cmd, signal os.Signal) {
	t.Helper()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for len(ended) == 0 {
		if temporaryFiles() != nil {
			_ = cmd.Process.Signal(signal)
			break
		}
	}
	<-ended
}

func TestAClosedPipeEndsQuietly(t *testing.T) {
	site := httptest.NewServer(http.NotFoundHandler())
	defer site.Close()
	inSite(t)
	// Some CI services start their jobs with SIGPIPE ignored.
	for _, shell := range []string{"", "trap '' PIPE; "} {
		for _, command := range []string{
			"--help", "--version", "completion bash", "bots", "bots --format json", "generate", "import robots.txt",
			"import robots.txt --format yaml", "lint robots.txt", "diff robots.txt crawlrules.toml", "audit " + site.URL,
			"check robots.txt", "check robots.txt --urls -", "check robots.txt --urls - --format csv",
		} {
			reader, writer, err := os.Pipe()
			if err != nil {
				t.Fatal(err)
			}
			reader.Close()
			var stderr strings.Builder
			cmd := exec.Command("sh", "-c", shell+"yes /a 2>/dev/null | crawlrules "+command)
			cmd.Stdout, cmd.Stderr = writer, &stderr
			_ = cmd.Run()
			writer.Close()
			if status := cmd.ProcessState.ExitCode(); status != exitClosedPipe || strings.Contains(stderr.String(), "error") {
				t.Errorf("%s%s: exit status %d, %q", shell, command, status, &stderr)
			}
		}
	}
}

func TestCheckAnswersBeforeItsInputEnds(t *testing.T) {
	inSite(t)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "crawlrules", "check", "robots.txt", "--urls", "-", "--agent", "bingbot", "--format", "json")
	questions, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	answers := bufio.NewReader(stdout)
	for _, url := range []string{"/a", "/", "/other"} {
		_, _ = io.WriteString(questions, url+"\n")
		if line, err := answers.ReadString('\n'); !strings.HasPrefix(line, `{"url":"`+url+`"`) {
			t.Fatalf("%s: got %q, %v", url, line, err)
		}
	}
	if err := errors.Join(questions.Close(), cmd.Wait()); err != nil {
		t.Error(err)
	}
}

func TestAWarningWithinALongListLosesNoLine(t *testing.T) {
	t.Chdir(t.TempDir())
	const lists, length = 40, 9000
	if err := errors.Join(os.WriteFile("robots.txt", []byte("User-agent: *\n"), 0o600),
		os.WriteFile("list.txt", []byte(strings.Repeat("/a\n", length)+"/a,b\n"), 0o600)); err != nil {
		t.Fatal(err)
	}
	var warnings bytes.Buffer
	cmd := exec.Command("crawlrules", strings.Fields("check robots.txt --agent a --format csv"+strings.Repeat(" --urls list.txt", lists))...)
	cmd.Stderr = &warnings
	got, err := cmd.Output()
	want := "url,agent,allowed,line,rule\n" + strings.Repeat(strings.Repeat("/a,a,true,0,\n", length)+`"/a,b",a,true,0,`+"\n", lists)
	if err != nil || string(got) != want || strings.Count(warnings.String(), "read as one URL") != lists {
		t.Errorf("got %d bytes, want %d; error %v, and %.300s", len(got), len(want), err, &warnings)
	}
}
