#include "fv_outline.h"

#include <math.h>
#include <stdlib.h>

#include "mixing.h"

/// The point (x, y) lies `across * x + down * y + offset` pixels inside it.
typedef struct {
  double across, down, offset;
} edge;

/// The columns from `first` up to `end`.
typedef struct {
  int first, end;
} run;

/// Keeps a pixel on the edge between two tiles from being left out of both.
static const double OVERLAP = 0.001;

static int find_edges(fv_outline outline, edge *edges, double *top, double *bottom) {
  int count = 0;
  for (int i = 0; i < outline.corner_count; i++) {
    const double *from = outline.corners + 2 * i;
    const double *to = outline.corners + 2 * ((i + 1) % outline.corner_count);
    double dx = to[0] - from[0], dy = to[1] - from[1], length = hypot(dx, dy);
    if (length > 0)
      edges[count++] = (edge){-dy / length, dx / length, (dy * from[0] - dx * from[1]) / length};
    *top = fmin(*top, from[1]);
    *bottom = fmax(*bottom, from[1]);
  }
  return count;
}

/// The pixels of a row whose middles lie at least `depth` inside.
static run run_at(const edge *edges, int count, double y, double depth, int width) {
  double left = 0, right = width;
  for (const edge *each = edges; each < edges + count; each++) {
    double lack = depth - each->down * y - each->offset;
    if (each->across * left < lack && each->across > 0) left = lack / each->across;
    if (each->across * right < lack) right = each->across < 0 ? lack / each->across : -1;
    if (left > right) return (run){0, 0};
  }
  return (run){(int)ceil(left - 0.5), (int)fmin(floor(right + 0.5), width)};
}

/// `near` has room for every edge.
static void blend_rim(const edge *edges, int count, edge *near, double y, run rim, double opacity,
                      const uint32_t *line, uint32_t *out) {
  int near_count = 0;
  for (int i = 0; i < count; i++) {
    edge each = {edges[i].across, 0, edges[i].down * y + edges[i].offset + 0.5};
    if (each.across * (each.across > 0 ? rim.first : rim.end) + each.offset < 1)
      near[near_count++] = each;
  }
  for (int x = rim.first; x < rim.end; x++) {
    double share = 1;
    for (int i = 0; i < near_count; i++) {
      double depth = near[i].across * (x + 0.5) + near[i].offset;
      share = depth < share ? depth : share;
    }
    if (share > 0) out[x] = mix_pixel(out[x], line[x], (uint32_t)(share * opacity * whole + 0.5));
  }
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static void blend_avx2(const uint32_t *line, uint32_t weight,
                                                       uint32_t *out, int count) {
  mix_rows(out, line, weight, out, count);
}
#endif

static void blend(const uint32_t *line, uint32_t weight, uint32_t *out, int count) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return blend_avx2(line, weight, out, count);
#endif
  mix_rows(out, line, weight, out, count);
}

bool fv_fill_outline(fv_outline outline, const fv_overlay *overlay, double opacity,
                     uint32_t *target, int width, int height, int stride) {
  edge *edges = malloc(2 * outline.corner_count * sizeof *edges + width * sizeof *target);
  if (!edges) return false;
  edge *near = edges + outline.corner_count;
  uint32_t *line = (uint32_t *)(near + outline.corner_count);
  uint32_t weight = (uint32_t)(opacity * whole + 0.5);
  double top = height, bottom = 0;
  int count = find_edges(outline, edges, &top, &bottom);
  for (int row = (int)fmax(top, 0); row < fmin(bottom, height); row++) {
    uint32_t *out = target + (size_t)row * stride;
    double y = row + 0.5;
    run inner = run_at(edges, count, y, outline.is_smooth ? 0.5 : -OVERLAP, width);
    run outer = outline.is_smooth ? run_at(edges, count, y, -0.5, width) : inner;
    if (inner.first >= inner.end) inner = (run){outer.end, outer.end};
    for (int side = 0; side < 2; side++) {
      run rim = side ? (run){inner.end, outer.end} : (run){outer.first, inner.first};
      if (rim.first >= rim.end) continue;
      fv_sample_line(overlay, rim.first, row, rim.end - rim.first, line + rim.first);
      blend_rim(edges, count, near, y, rim, opacity, line, out);
    }
    int length = inner.end - inner.first;
    fv_sample_line(overlay, inner.first, row, length, (weight < whole ? line : out) + inner.first);
    if (weight < whole) blend(line + inner.first, weight, out + inner.first, length);
  }
  free(edges);
  return true;
}
