voroflood_test(flood/organic)
voroflood_test(flood/shapes)
