package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"github.com/flintecs/flint/ecs"
	"github.com/flintecs/flint/internal/asset/fonts/fontfile"
	"github.com/flintecs/flint/internal/asset/fonts/glyphs"
)

// A Go game's program has no Brotli decoder for WOFF2 fonts, so it asks the stock command that started it.
const (
	lenderVariable = "FLINT_BROTLI"
	brotliRequest  = "__brotli"
)

// withBrotli returns env.Setup, and after it the decoder's installation if there is one.
func (env Env) withBrotli(ctx context.Context) func(*ecs.World) {
	brotli := env.Brotli
	if lender := os.Getenv(lenderVariable); brotli == nil && lender != "" {
		brotli = borrowBrotli(ctx, lender)
	}
	if brotli == nil {
		return env.Setup
	}
	return func(w *ecs.World) {
		if env.Setup != nil {
			env.Setup(w)
		}
		ecs.Passive[*glyphs.Decoder](w).Brotli = brotli
	}
}

func (env Env) lendBrotli(child *exec.Cmd) {
	if self, err := os.Executable(); err == nil && env.Brotli != nil {
		child.Env = append(child.Environ(), lenderVariable+"="+self)
	}
}

func borrowBrotli(ctx context.Context, lender string) fontfile.Brotli {
	return func(packed []byte, limit int64) ([]byte, error) {
		request := exec.CommandContext(ctx, lender, brotliRequest, strconv.FormatInt(limit, 10))
		request.Stdin = bytes.NewReader(packed)
		data, err := request.Output()
		if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
			err = errors.New(strings.TrimSpace(string(exit.Stderr)))
		}
		return data, err
	}
}

func (env Env) serveBrotli(limit string, stdout, stderr io.Writer) int {
	most, _ := strconv.ParseInt(limit, 10, 64) // borrowBrotli wrote it.
	data, err := io.ReadAll(os.Stdin)
	if err == nil {
		data, err = env.Brotli(data, most)
	}
	if err == nil {
		_, err = stdout.Write(data)
	}
	if err != nil {
		fmt.Fprintln(stderr, err)
		return statusFault
	}
	return statusOK
}
