//go:build unix

package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// A bench runs commands in one module, with a build cache of their own.
type bench struct{ module, scratch string }

// A cost is what a command and its children used.
type cost struct {
	cpu, wall time.Duration
	peakBytes int64 // of the largest process
}

func (c cost) String() string {
	return fmt.Sprintf("%.1f\t%.1f\t%d", c.cpu.Seconds(), c.wall.Seconds(), c.peakBytes/1e6)
}

// A trial measures one run of a tool.
type trial func() (cost, error)

// compareMedians runs two trials in turns, so that both meet the same noise.
func compareMedians(runs int, a, b trial) (cost, cost, error) {
	var costs [2][]cost
	for range runs {
		for i, measure := range []trial{a, b} {
			c, err := measure()
			if err != nil {
				return cost{}, cost{}, err
			}
			costs[i] = append(costs[i], c)
		}
	}
	for _, list := range costs {
		slices.SortFunc(list, func(x, y cost) int { return cmp.Compare(x.cpu, y.cpu) })
	}
	return costs[0][runs/2], costs[1][runs/2], nil
}

func (b *bench) command(name string, args ...string) trial {
	return func() (cost, error) { return b.run(name, args...) }
}

// vet returns a trial of go vet with all of the code compiled and none of it vetted.
func (b *bench) vet(tool string) trial {
	run := 0
	return func() (cost, error) {
		if run++; run == 1 {
			// Whatever is still to be compiled is compiled outside the measurement.
			if _, err := b.run("go", "vet", "-json", "-vettool="+tool, "./..."); err != nil {
				return cost{}, err
			}
		}
		// go vet caches results by the tool's flags, so each run sets another value.
		return b.run("go", "vet", "-json", "-vettool="+tool, fmt.Sprintf("-fix-timeout=%ds", run), "./...")
	}
}

func (b *bench) run(name string, args ...string) (cost, error) {
	// golangci-lint would otherwise replay its findings instead of making them.
	results := filepath.Join(b.scratch, "golangci-lint")
	if err := os.RemoveAll(results); err != nil {
		return cost{}, err
	}
	cmd := exec.Command(name, args...)
	cmd.Dir = b.module
	cmd.Env = append(cmd.Environ(), "GOCACHE="+filepath.Join(b.scratch, "go-build"), "GOCACHEPROG=", "GOLANGCI_LINT_CACHE="+results)
	start := time.Now()
	out, err := cmd.CombinedOutput()
	wall := time.Since(start)
	if hasFindings := name != "go" && cmd.ProcessState.ExitCode() == 1; err != nil && !hasFindings {
		return cost{}, fmt.Errorf("%s: %w\n%s", cmd, err, out)
	}
	peak := int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // int32 on some systems
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return cost{cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), wall, peak}, nil
}
