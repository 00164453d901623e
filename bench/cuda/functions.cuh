// CUDA's math functions under one form of call: `NAME_call::run(x, y, first, second)`.
#pragma once
#include <type_traits>

// Each form has the types of its second argument and of its results, and how many results.
template <class T, class Y, class First, class Second, int COUNT> struct Form {
  using y_type = Y;
  using first_type = First;
  using second_type = Second;
  static const int RESULTS = COUNT;
};

template <class T> using unary_form = Form<T, T, T, T, 1>;
template <class T> using binary_form = Form<T, T, T, T, 1>;
template <class T> using scaling_form = Form<T, int, T, T, 1>;
template <class T> using exponent_form = Form<T, T, int, T, 1>;
template <class T> using pair_form = Form<T, T, T, T, 2>;
template <class T> using split_form = Form<T, T, T, int, 2>;

// sincos stores both of its results, where modf and frexp return the first.
template <class F, class T, class Second> __device__ void both(F f, T x, T& first, Second& second) {
  if constexpr (std::is_invocable_v<F, T, Second*>) first = f(x, &second);
  else f(x, &first, &second);
}

#define CALL_unary(f) first = f(x)
#define CALL_binary(f) first = f(x, y)
#define CALL_scaling CALL_binary
#define CALL_exponent CALL_unary
#define CALL_pair(f) both([](auto... all) -> decltype(f(all...)) { return f(all...); }, x, first, second)
#define CALL_split CALL_pair

#define FUNCTION(name, cuda, form, ...)                                       \
  template <class T> struct name##_call : form##_form<T> {                    \
    template <class Y, class First, class Second>                             \
    static __device__ void run(T x, Y y, First& first, Second& second) {      \
      if constexpr (sizeof(T) == 4) CALL_##form(cuda##f);                     \
      else CALL_##form(cuda);                                                 \
    }                                                                         \
  };
#include "functions.inc"
#undef FUNCTION
