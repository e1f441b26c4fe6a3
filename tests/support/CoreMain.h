#pragma once

// The main() of a test program without widgets. Include it from the folder's main.cpp.

#include "Test.h"

#include <QCoreApplication>

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    return jobdeck::test::runNamedTest();
}
