// Command load sends a bounded run of requests to a port on loopback. It reads a
// plan from stdin and prints a result, both in JSON.
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const timeLimit = 5 * time.Minute

type plan struct {
	Port        int
	Connections int
	Total       int
	// Requests are sent in turn. In each, {n} stands for a number that counts
	// from First, and starts again after Distinct requests.
	Requests        []request
	First, Distinct int
}

type request struct{ Method, Host, Target, UserAgent, IfNoneMatch string }

func main() {
	var p plan
	check(json.NewDecoder(os.Stdin).Decode(&p))
	if p.Connections < 1 || len(p.Requests) == 0 {
		log.Fatal("the plan needs connections and requests")
	}
	connections := make([]net.Conn, p.Connections)
	for i := range connections {
		conn, err := net.Dial("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(p.Port)))
		check(err)
		check(conn.SetDeadline(time.Now().Add(timeLimit)))
		connections[i] = conn
	}

	var sent atomic.Int64
	var running sync.WaitGroup
	var mutex sync.Mutex
	statuses, start := map[int]int{}, time.Now()
	for _, conn := range connections {
		running.Go(func() {
			replies := bufio.NewReader(conn)
			for n := int(sent.Add(1)) - 1; n < p.Total; n = int(sent.Add(1)) - 1 {
				status := p.Requests[n%len(p.Requests)].send(conn, replies, (p.First+n)%max(p.Distinct, 1))
				mutex.Lock()
				statuses[status]++
				mutex.Unlock()
			}
		})
	}
	running.Wait()
	check(json.NewEncoder(os.Stdout).Encode(map[string]any{"seconds": time.Since(start).Seconds(), "statuses": statuses}))
}

// send writes to the connection directly, as http.Client costs more for each
// request than the servers that it would measure.
func (r request) send(conn net.Conn, replies *bufio.Reader, n int) (status int) {
	text := fmt.Sprintf("%s %s HTTP/1.1\r\nHost: %s\r\nUser-Agent: %s\r\n", r.Method, r.Target, r.Host, r.UserAgent)
	if r.IfNoneMatch != "" {
		text += "If-None-Match: " + r.IfNoneMatch + "\r\n"
	}
	_, err := io.WriteString(conn, strings.ReplaceAll(text, "{n}", strconv.Itoa(n))+"\r\n")
	check(err)
	reply, err := http.ReadResponse(replies, &http.Request{Method: r.Method})
	check(err)
	check(reply.Body.Close()) // which reads it to its end
	return reply.StatusCode
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
