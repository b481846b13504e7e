// The vertices of the optimal face, by the double description method (Motzkin and others, 1953).
// The face is a slice of a cone, whose rays are known once the constraints are added one by one.

#include <algorithm>
#include <boost/dynamic_bitset.hpp>
#include <utility>

#include "algebra/polynomial.hpp"
#include "game/tableau.hpp"

namespace kybos::game {
namespace {

struct Ray {
  std::vector<Integer> values;    // Of the basic variables, then of the free ones, then the scale
  boost::dynamic_bitset<> zeros;  // Among the constraints added so far
};

std::vector<Ray> first_rays(const Tableau& tableau) {
  const std::size_t basics = tableau.basic().size();
  const std::size_t frees = tableau.free().size();
  std::vector<Ray> rays;
  for (std::size_t j = 0; j <= frees; ++j) {
    Ray& ray = rays.emplace_back(
        Ray{std::vector<Integer>(basics + frees + 1), boost::dynamic_bitset<>(basics + frees + 1)});
    for (std::size_t i = 0; i < basics; ++i)
      ray.values[i] = tableau.row(i)[j] * (j < frees ? -1 : 1);
    ray.values[basics + j] = tableau.determinant();
    for (std::size_t k = 0; k <= frees; ++k) ray.zeros[basics + k] = k != j;
  }
  return rays;
}

// The ray between two others at which the constraint is tight.
Ray between(const Ray& above, const Ray& below, std::size_t constraint) {
  Ray ray{{}, above.zeros & below.zeros};
  Integer divisor;
  for (std::size_t i = 0; i < above.values.size(); ++i) {
    ray.values.emplace_back(above.values[constraint] * below.values[i] -
                            below.values[constraint] * above.values[i]);
    if (divisor != 1) divisor = gcd(divisor, ray.values.back());
  }
  for (Integer& value : ray.values) value /= divisor;
  return ray;
}

// New rays are appended as they are found, so that an early end loses none.
void add_constraint(std::vector<Ray>& rays, std::size_t constraint, std::size_t dimensions,
                    Budget& budget) {
  const std::size_t old = rays.size();
  const double width = as_double(rays[0].values.size());
  boost::dynamic_bitset<> common;
  for (std::size_t below = 0; below < old; ++below) {
    if (rays[below].values[constraint] >= 0) continue;
    budget.spend(as_double(old) * (10 + width / 20));
    for (std::size_t above = 0; above < old; ++above) {
      if (rays[above].values[constraint] <= 0) continue;
      common = rays[above].zeros;
      common &= rays[below].zeros;
      if (common.count() + 1 < dimensions) continue;
      // Two rays are neighbours if no third is tight wherever both are.
      std::size_t third = 0;
      while (third < old &&
             (third == above || third == below || !common.is_subset_of(rays[third].zeros)))
        ++third;
      budget.spend(3 * as_double(third));
      if (third < old) continue;
      const double words = as_double(words_in(rays[above].values[constraint]));
      budget.spend(width * 12 * algebra::product_steps(words, words));
      budget.reserve(algebra::bytes_of(4 * as_double(rays.size()) * width, words));
      rays.push_back(between(rays[above], rays[below], constraint));
    }
  }
  std::erase_if(rays, [&](const Ray& ray) { return ray.values[constraint] < 0; });
  for (Ray& ray : rays) ray.zeros[constraint] = ray.values[constraint] == 0;
}

}  // namespace

void list_optimal_vertices(const IntegerMatrix& a, const Basis& optimal, Budget& budget,
                           std::vector<std::vector<Integer>>& found) {
  Tableau tableau(a, budget);
  tableau.enter(optimal);
  tableau.restrict_to_optimal_face();
  std::vector<Index> variables = tableau.basic();
  variables.insert(variables.end(), tableau.free().begin(), tableau.free().end());

  std::vector<Ray> rays = first_rays(tableau);
  // A ray that already meets the constraints still to come stays a ray to the end.
  const auto collect = [&] {
    for (const Ray& ray : rays) {
      if (std::ranges::any_of(ray.values, [](const Integer& value) { return value < 0; })) continue;
      std::vector<Integer>& weights = found.emplace_back(a.cols());
      for (std::size_t i = 0; i < variables.size(); ++i) {
        if (variables[i] < a.cols()) weights[variables[i]] = ray.values[i];
      }
    }
  };
  try {
    for (std::size_t i = 0; i < tableau.basic().size(); ++i)
      add_constraint(rays, i, tableau.free().size(), budget);
  } catch (...) {
    collect();
    throw;
  }
  collect();
}

}  // namespace kybos::game
