extension Recipe {
  static let all: [Recipe] = [
    Recipe(
      title: "Pizza Margherita", subtitle: "2½ hours · Serves 2", draw: { $0.pizza() },
      introduction: """
        Tomato, mozzarella and basil leave nowhere to hide, so give the dough its time and get \
        the oven as hot as it will go. The sauce needs no cooking.
        """,
      ingredients: [
        "300 g strong white flour", "195 ml warm water", "1 tsp instant yeast", "1¼ tsp fine salt",
        "200 g tinned plum tomatoes", "125 g mozzarella, drained", "A handful of basil",
        "1 tbsp olive oil",
      ],
      method: """
        Mix the flour, water, yeast and 1 tsp of the salt. Knead for 10 minutes, cover, and leave \
        for 90 minutes, until doubled.
        Shape into two balls and rest them, covered, for 30 minutes. Meanwhile heat the oven to \
        250 °C with a heavy tray on the top shelf.
        Crush the tomatoes with the rest of the salt. Stretch each ball to 28 cm, leaving a plump \
        rim, and top with tomato and torn mozzarella.
        Bake one at a time on the hot tray for 7 to 9 minutes, until blistered. Finish with the \
        basil and oil.
        """),
    Recipe(
      title: "Blueberry Pancakes", subtitle: "25 minutes · Serves 4", draw: { $0.pancakes() },
      introduction: """
        Thick, soft and a little tangy. A lumpy batter makes the lightest pancakes, so stop \
        stirring as soon as the flour disappears.
        """,
      ingredients: [
        "200 g plain flour", "2 tbsp sugar", "2 tsp baking powder", "¼ tsp salt",
        "300 ml buttermilk", "2 eggs", "40 g butter, melted, and more for the pan",
        "200 g blueberries", "Maple syrup, to serve",
      ],
      method: """
        Whisk the flour, sugar, baking powder and salt. Beat the buttermilk, eggs and butter in a \
        jug, fold them in, and rest the batter for 5 minutes.
        Butter a frying pan over a medium heat. Add 3 tbsp of batter for each pancake, and press a \
        few berries into the top.
        Cook for 2 to 3 minutes, until bubbles open and the edges look dry. Flip, and cook for 2 \
        minutes more.
        Keep them warm in a low oven, then stack with butter, syrup and the remaining berries.
        """),
    Recipe(
      title: "Miso Ramen", subtitle: "30 minutes · Serves 2", draw: { $0.ramen() },
      introduction: """
        A deep, savoury bowl without a day at the stove. Browned mushrooms and sesame give the \
        broth its body, and the miso goes in last to keep its aroma.
        """,
      ingredients: [
        "2 eggs", "150 g mushrooms, sliced", "1 tbsp sesame oil",
        "2 garlic cloves and 2 cm ginger, grated", "800 ml unsalted vegetable stock", "3 tbsp miso",
        "1 tbsp each of tahini and soy sauce", "2 nests of ramen noodles", "80 g sweetcorn",
        "2 spring onions and a sheet of nori",
      ],
      method: """
        Boil the eggs for 7 minutes. Cool them in cold water, then peel and halve them.
        Brown the mushrooms in the oil and set them aside. Fry the garlic and ginger for a minute, \
        add the stock and sweetcorn, and simmer for 10 minutes.
        Off the heat, whisk in the miso, tahini and soy sauce. Boil the noodles in another pan, as \
        the packet directs.
        Divide the noodles between warm bowls and ladle on the broth. Top with the mushrooms, \
        eggs, sliced spring onions and nori.
        """),
    Recipe(
      title: "Avocado Toast", subtitle: "10 minutes · Serves 2", draw: { $0.avocadoToast() },
      introduction: """
        Half the avocado is mashed so that it clings, and half is sliced so that there is \
        something to bite. Choose fruit that gives slightly near the stem.
        """,
      ingredients: [
        "4 slices of sourdough", "1 garlic clove, halved", "2 ripe avocados",
        "Juice of half a lime", "2 eggs", "1 tbsp olive oil", "4 radishes, thinly sliced",
        "1 tsp sesame seeds", "Chilli flakes and flaky salt",
      ],
      method: """
        Toast the bread until deep gold, and rub it lightly with the cut garlic.
        Mash one avocado with most of the lime juice and a good pinch of salt. Slice the other \
        thinly, and sprinkle it with the rest of the juice.
        Fry the eggs in the oil over a medium-high heat for about 3 minutes, until the whites are \
        set and lacy.
        Spread the toast with the mash and fan the slices over it. Put eggs on two pieces and \
        radishes on the others, then scatter with sesame, chilli and salt.
        """),
    Recipe(
      title: "Shakshuka", subtitle: "35 minutes · Serves 4", draw: { $0.shakshuka() },
      introduction: """
        Eggs poached in a smoky sauce of tomato and peppers. Carry the pan to the table, with \
        plenty of bread for the edges.
        """,
      ingredients: [
        "3 tbsp olive oil", "1 onion and 2 red peppers, diced", "3 garlic cloves, sliced",
        "2 tsp smoked paprika", "1 tsp ground cumin", "800 g tinned tomatoes", "¾ tsp salt",
        "5 eggs", "60 g feta", "A handful of parsley, chopped",
      ],
      method: """
        Soften the onion and peppers in the oil in a wide pan for 10 minutes. Add the garlic and \
        spices, and stir for a minute.
        Add the tomatoes and salt. Simmer for 12 minutes, until a spoon leaves a trail in the \
        sauce.
        Make five hollows and crack an egg into each. Cover, and cook gently for 5 to 7 minutes, \
        until the whites are set and the yolks still wobble.
        Crumble the feta over the top, add the parsley and some black pepper, and serve at once.
        """),
    Recipe(
      title: "Pesto Spaghetti", subtitle: "20 minutes · Serves 4", draw: { $0.pestoSpaghetti() },
      introduction: """
        The sauce is ready before the water boils. Heat dulls basil, so toss everything together \
        in a bowl, away from the stove.
        """,
      ingredients: [
        "400 g spaghetti", "40 g pine nuts", "1 small garlic clove", "60 g basil leaves",
        "50 g Parmesan, grated", "100 ml olive oil", "200 g cherry tomatoes",
        "Salt and half a lemon",
      ],
      method: """
        Toast the pine nuts in a dry pan until pale gold, and let them cool. Keep a spoonful for \
        the top.
        Pound or pulse the nuts, garlic, basil and a pinch of salt to a rough paste. Stir in the \
        cheese and all but a spoonful of the oil.
        Boil the spaghetti in well-salted water until just firm. Meanwhile blister the tomatoes in \
        the last of the oil.
        Save a cup of the water, and drain. Toss the pasta with the pesto and enough water to make \
        it glossy. Add the tomatoes, the nuts and a squeeze of lemon.
        """),
    Recipe(
      title: "Roast Squash Soup", subtitle: "1 hour · Serves 4", draw: { $0.squashSoup() },
      introduction: """
        Roasting turns squash sweet and nutty, and spares you the peeling. The soup keeps for \
        three days in the fridge, and freezes well without the cream.
        """,
      ingredients: [
        "1 butternut squash, about 1.2 kg", "1 onion, quartered", "4 garlic cloves, unpeeled",
        "3 tbsp olive oil", "2 slices of bread, cubed", "30 g pumpkin seeds",
        "900 ml hot vegetable stock", "4 tbsp cream", "Salt, nutmeg and chilli flakes",
      ],
      method: """
        Heat the oven to 200 °C. Halve and seed the squash, and rub it, the onion and the garlic \
        with 2 tbsp of the oil. Roast, cut side down, for 45 minutes.
        Toss the bread and seeds in the remaining oil, and bake them on another tray for the last \
        8 minutes.
        Scoop the squash into a pan with the onion, peeled garlic and stock. Simmer for 5 minutes, \
        blend until silky, and season with salt and nutmeg.
        Ladle into bowls, swirl in the cream, and top with the croutons, seeds and chilli.
        """),
    Recipe(
      title: "Strawberry Tart", subtitle: "2 hours · Serves 8", draw: { $0.strawberryTart() },
      introduction: """
        Crisp pastry, vanilla cream and as many berries as will fit. Bake the case a day ahead \
        if you like, but fill it just before serving.
        """,
      ingredients: [
        "200 g plain flour", "100 g cold butter, diced", "80 g icing sugar", "1 egg",
        "250 g mascarpone", "150 ml double cream", "1 tsp vanilla extract",
        "600 g strawberries, hulled", "3 tbsp apricot jam",
      ],
      method: """
        Rub the butter into the flour with half the sugar. Bind with the egg, wrap, and chill for \
        30 minutes.
        Roll out to line a 23 cm tart tin, prick the base, and chill for 15 minutes while the oven \
        heats to 190 °C.
        Line with paper and baking beans, and bake for 15 minutes. Remove both, bake for 10 \
        minutes more, until golden, and cool completely.
        Whisk the mascarpone, cream, vanilla and remaining sugar to soft peaks, and spread in the \
        case. Arrange halved berries in rings, and brush with warmed jam.
        """),
  ]
}
