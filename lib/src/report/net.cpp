// A die as a net to print, cut out and fold.

#include <algorithm>
#include <complex>
#include <numbers>

#include "base/arithmetic.hpp"
#include "base/text.hpp"
#include "report/canvas.hpp"

namespace kybos::render {
namespace {

using Corner = std::complex<double>;
// Edge i runs from corner i to the next. Edge 0 is the fold that joins a face to an earlier one.
using Polygon = std::vector<Corner>;

Polygon regular(Corner from, Corner to, std::size_t sides) {
  Polygon polygon{from};
  for (Corner edge = to - from; polygon.size() < sides;
       edge *= std::polar(1.0, 2 * std::numbers::pi / as_double(sides))) {
    polygon.push_back(polygon.back() + edge);
  }
  return polygon;
}

void attach(std::vector<Polygon>& net, std::size_t face, std::size_t edge) {
  const Polygon parent = net[face];
  net.push_back(regular(parent[(edge + 1) % parent.size()], parent[edge], parent.size()));
}

std::vector<Polygon> cube() {
  std::vector<Polygon> net{regular(0, 1, 4)};
  for (std::size_t edge = 0; edge < 4; ++edge) attach(net, 0, edge);
  attach(net, 2, 2);
  return net;
}

// A band of triangles that closes into a ring, with caps on its first triangles.
std::vector<Polygon> triangle_band(std::size_t length, std::size_t caps) {
  std::vector<Polygon> net{regular(std::polar(1.0, std::numbers::pi / 3), 0, 3)};
  for (std::size_t i = 0; i + 1 < length; ++i) attach(net, i, i % 2 == 0 ? 2 : 1);
  for (std::size_t i = 0; i < caps; ++i) attach(net, i, i % 2 == 0 ? 1 : 2);
  return net;
}

// Two flowers of six pentagons, joined at a petal.
std::vector<Polygon> dodecahedron() {
  std::vector<Polygon> net{regular(0, std::polar(1.0, 0.4 * std::numbers::pi), 5)};
  for (std::size_t edge = 0; edge < 5; ++edge) attach(net, 0, edge);
  attach(net, 1, 2);
  attach(net, 6, 3);
  for (std::size_t edge = 1; edge < 5; ++edge) attach(net, 7, edge);
  return net;
}

// A long prism, which is rolled like a pencil and read from the side that lies on the table.
std::vector<Polygon> prism(std::size_t sides) {
  std::vector<Polygon> net;
  for (std::size_t i = 0; i < sides; ++i)
    net.push_back(
        {{as_double(i), 4}, {as_double(i), 0}, {as_double(i + 1), 0}, {as_double(i + 1), 4}});
  return net;
}

// The faces are repeated where that fills a regular solid.
std::vector<Polygon> net_for(std::size_t faces) {
  if (6 % faces == 0) return cube();
  if (faces == 4) return triangle_band(4, 0);
  if (faces == 8) return triangle_band(6, 2);
  if (faces == 12) return dodecahedron();
  return 20 % faces == 0 ? triangle_band(10, 10) : prism(faces);
}

}  // namespace

double draw(Canvas& canvas, const Net& net) {
  const std::vector<Polygon> polygons = net_for(net.faces.size());
  Xy low{0, 0};
  Xy high{0, 0};
  for (const Polygon& polygon : polygons) {
    for (const Corner corner : polygon) {
      low = {std::min(low.x, corner.real()), std::min(low.y, corner.imag())};
      high = {std::max(high.x, corner.real()), std::max(high.y, corner.imag())};
    }
  }
  const double scale = std::min((Canvas::width - 30) / (high.x - low.x), 230 / (high.y - low.y));
  const auto place = [&](Corner corner) {
    return Xy{Canvas::width / 2 + (corner.real() - (low.x + high.x) / 2) * scale,
              8 + (corner.imag() - low.y) * scale};
  };
  for (std::size_t i = 0; i < polygons.size(); ++i) {
    const Polygon& polygon = polygons[i];
    Corner centre;
    std::vector<Xy> outline;
    for (const Corner corner : polygon) {
      centre += corner / as_double(polygon.size());
      outline.push_back(place(corner));
    }
    canvas.path(outline,
                R"(fill="#eef5fa" stroke="#1a1a1a" stroke-width="1.2" stroke-linejoin="round")",
                true);
    if (i > 0) {
      canvas.path({outline[0], outline[1]}, stroke("#eef5fa", 2));
      canvas.path({outline[0], outline[1]}, stroke("#666", 1, "4 3"));
    }
    std::string label = net.faces[i % net.faces.size()];
    if (label.find_first_not_of("689") == std::string::npos &&
        label.find_first_of("69") != std::string::npos)
      label += '.';
    const double room = std::abs((polygon[0] + polygon[1]) / 2.0 - centre) * scale;
    canvas.text(place(centre), label,
                {.size = std::min(1.1 * room, 2.8 * room / as_double(label.size()))});
  }
  return 16 + (high.y - low.y) * scale;
}

}  // namespace kybos::render
