package polygon_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/flintecs/flint/collision/internal/polygon"
)

type points = []polygon.Point

func ring(n int, radius func(i int) float64) (ring points) {
	for i := range n {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(n))
		r := radius(i)
		ring = append(ring, polygon.Point{r * cos, r * sin})
	}
	return ring
}

func area(p points) (sum float64) {
	for i, a := range p {
		b := p[(i+1)%len(p)]
		sum += (a[0]*b[1] - a[1]*b[0]) / 2
	}
	return sum
}

func winding(p points, x, y float64) (n int) {
	for i, a := range p {
		b := p[(i+1)%len(p)]
		if (a[1] > y) != (b[1] > y) && x < a[0]+(y-a[1])/(b[1]-a[1])*(b[0]-a[0]) {
			n += int(math.Copysign(1, b[1]-a[1]))
		}
	}
	return n
}

// checkCover fails unless the pieces are convex, and cover each sampled place as often as the polygon does.
func checkCover(t *testing.T, whole points, pieces []polygon.Piece) {
	t.Helper()
	var outlines []points
	total := 0.0
	for _, piece := range pieces {
		var outline points
		for _, side := range piece {
			outline = append(outline, side.Start)
		}
		for i := range outline {
			if corner := (points{outline[i], outline[(i+1)%len(outline)], outline[(i+2)%len(outline)]}); area(corner) < -1e-9 {
				t.Fatalf("piece %v of %v is not convex", outline, whole)
			}
		}
		outlines, total = append(outlines, outline), total+area(outline)
	}
	if want := math.Abs(area(whole)); math.Abs(total-want) > 1e-9*want {
		t.Fatalf("the pieces of %v have area %v, want %v", whole, total, want)
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		x, y, covered := random.Float64()*12-6, random.Float64()*12-6, 0
		for _, outline := range outlines {
			covered += winding(outline, x, y)
		}
		if want := winding(whole, x, y); covered != want*want {
			t.Fatalf("(%v, %v) is in %d pieces of %v, whose winding there is %d", x, y, covered, whole, want)
		}
	}
}

func TestSplitAcceptsOddOutlines(t *testing.T) {
	for name, c := range map[string]struct {
		points points
		pieces int
	}{
		"triangle":         {points{{0, 0}, {4, 1}, {1, 5}}, 1},
		"closed by repeat": {points{{0, 0}, {4, 0}, {4, 4}, {4, 4}, {0, 4}, {0, 0}}, 1},
		"collinear":        {points{{0, 0}, {2, 0}, {4, 0}, {4, 2}, {4, 4}, {2, 2}}, 1},
		"tiny edge":        {points{{0, 0}, {4, 0}, {4 + 1e-13, 1e-13}, {4, 4}, {0, 4}}, 1},
		"tiny":             {points{{0, 0}, {1e-9, 0}, {0, 1e-9}}, 1},
		"long and thin":    {points{{0, 0}, {1e7, 0}, {1e7, 1e-6}, {0, 1e-6}}, 1},
		"many sides":       {ring(10000, func(int) float64 { return 5 }), 1},
		"ell":              {points{{0, 0}, {5, 0}, {5, 5}, {3, 5}, {3, 2}, {0, 2}}, 2},
		"spike":            {points{{0, 0}, {4, 0}, {6, -2}, {4, 0}, {4, 4}, {0, 4}}, 1},
		"pinched":          {points{{0, 0}, {4, 0}, {2, 2}, {4, 4}, {0, 4}, {2, 2}}, 2},
		"keyhole":          {points{{0, 0}, {5, 0}, {5, 5}, {0, 5}, {0, 0}, {1, 1}, {1, 4}, {4, 4}, {4, 1}, {1, 1}}, 4},
	} {
		t.Run(name, func(t *testing.T) {
			for range 2 {
				pieces, err := polygon.Split(c.points)
				if err != nil || len(pieces) != c.pieces {
					t.Fatalf("got %d pieces and error %v, want %d pieces", len(pieces), err, c.pieces)
				}
				checkCover(t, c.points, pieces)
				slices.Reverse(c.points)
			}
		})
	}
}

func TestSplitRefuses(t *testing.T) {
	for name, c := range map[string]struct {
		points points
		says   string
	}{
		"two points":             {points{{0, 0}, {1, 1}}, "at least 3"},
		"one place":              {points{{1, 1}, {1, 1}, {1, 1}}, "no area"},
		"a line":                 {points{{0, 0}, {1, 1}, {3, 3}}, "no area"},
		"a line in decimals":     {points{{0.1, 0.7}, {0.2, 0.8}, {0.3, 0.9}}, "no area"},
		"bow tie":                {points{{0, 0}, {4, 4}, {4, 0}, {0, 4}}, "crosses itself: the edges after points 0 and 2"},
		"bow tie through points": {points{{0, 0}, {2, 2}, {5, 5}, {5, -1}, {2, 2}, {0, 4}}, "crosses itself"},
		"across a level edge":    {points{{0, 0}, {4, 0}, {4, 4}, {2, 4}, {2, -2}, {0, -2}}, "crosses itself"},
		"pentagram":              {points{{0, -5}, {3, 4}, {-5, -2}, {5, -2}, {-3, 4}}, "crosses itself"},
		"twice around":           {points{{0, 0}, {4, 0}, {0, 4}, {0, 0}, {4, 0}, {0, 4}}, "crosses itself"},
		"not a number":           {points{{0, 0}, {4, math.NaN()}, {0, 4}}, "point 1"},
		"too many":               {make(points, polygon.MaxPoints+1), "16384"},
	} {
		if _, err := polygon.Split(c.points); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: got %v, want %q", name, err, c.says)
		}
	}
}

func TestSplitCoversRandomStars(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		star := ring(3+random.IntN(30), func(int) float64 { return 0.5 + 5*random.Float64() })
		pieces, err := polygon.Split(star)
		if err != nil {
			t.Fatal(star, err)
		}
		checkCover(t, star, pieces)
	}
}

// On a small lattice nearly every outline has repeated points, shared edges or points on edges.
func TestSplitCoversWhatItAcceptsOnALattice(t *testing.T) {
	random, accepted := rand.New(rand.NewPCG(3, 3)), 0
	for range 10000 {
		outline := make(points, 3+random.IntN(6))
		for i := range outline {
			outline[i] = polygon.Point{float64(3*random.IntN(4) - 5), float64(3*random.IntN(4) - 5)}
		}
		if pieces, err := polygon.Split(outline); err == nil {
			checkCover(t, outline, pieces)
			accepted++
		}
	}
	if accepted < 2000 {
		t.Errorf("only %d outlines were accepted", accepted)
	}
}
