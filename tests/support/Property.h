#pragma once

#include <rapidcheck.h>

#include <iostream>

namespace jobdeck::test {

// Checks a RapidCheck property with a fixed seed, printing any counterexample. Use it inside QVERIFY.
template <class Property>
bool holds(Property &&property, int cases = 100)
{
    rc::detail::TestParams parameters;
    parameters.seed = 20270102;
    parameters.maxSuccess = cases;
    const auto result =
        rc::detail::checkTestable(std::forward<Property>(property), rc::detail::TestMetadata(), parameters);
    if (result.template is<rc::detail::SuccessResult>())
        return true;
    rc::detail::printResultMessage(result, std::cerr);
    return false;
}

} // namespace jobdeck::test
