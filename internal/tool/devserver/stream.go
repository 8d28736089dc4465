package devserver

import (
	"context"
	"crypto/sha1" //nolint:gosec // RFC 6455 prescribes it, and not for secrecy
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"strings"
)

// stream sends the status now and after every change: over a WebSocket if asked, and otherwise as server-sent events.
func (s *server) stream(w http.ResponseWriter, r *http.Request) {
	if strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		s.socket(w, r)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	s.follow(r.Context(), func(data []byte) error {
		fmt.Fprintf(w, "retry: 500\ndata: %s\n\n", data)
		return http.NewResponseController(w).Flush()
	})
}

func (s *server) follow(ctx context.Context, send func([]byte) error) {
	for {
		_, now, changed := s.current()
		if data, err := json.Marshal(now); err != nil || send(data) != nil {
			return
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return
		}
	}
}

// socket is as much of RFC 6455 as a server needs that only sends.
func (s *server) socket(w http.ResponseWriter, r *http.Request) {
	// A browser lets any site open a WebSocket.
	if origin, err := url.Parse(r.Header.Get("Origin")); err != nil || origin.Host != r.Host {
		http.Error(w, "flint serve tells only its own pages of saves", http.StatusForbidden)
		return
	}
	conn, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	defer conn.Close()
	accept := sha1.Sum([]byte(r.Header.Get("Sec-WebSocket-Key") + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11")) //nolint:gosec // as above
	fmt.Fprintf(conn, "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n\r\n",
		base64.StdEncoding.EncodeToString(accept[:]))

	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	go func() {
		_, _ = buffered.ReadByte() // A page sends nothing until it closes.
		cancel()
	}()
	s.follow(ctx, func(data []byte) error {
		_, err := conn.Write(textFrame(data))
		return err
	})
}

func textFrame(data []byte) []byte {
	const finalText, length16, length64 = 0x81, 126, 127
	frame := []byte{finalText, byte(len(data))}
	if len(data) > math.MaxUint16 {
		frame = binary.BigEndian.AppendUint64([]byte{finalText, length64}, uint64(len(data)))
	} else if len(data) >= length16 {
		frame = binary.BigEndian.AppendUint16([]byte{finalText, length16}, uint16(len(data)))
	}
	return append(frame, data...)
}
