#include "store/proof_bytes.h"

#include "store/stored_samples.h"

namespace fewsteps::internal::store {
namespace {

TEST(ProofBytes, LandmarksOfEveryKindComeBackWhole) {
  Random random(1);
  for (int trial = 0; trial < 20; trial++) {
    std::vector<Landmark> landmarks = made_up_landmarks(random, trial);
    for (Landmark& landmark : landmarks) {
      landmark.frees_basics = trial % 3 == 0;
      if (random.below(2) == 0) continue;
      landmark.spent = {{.eliminations = {Candidate::of(8, 80), Candidate::of(0, 0)}},
                        {.family = "digit", .number = 8, .use = 2}};
      landmark.by_real_steps = random.below(2) == 0;
      if (!landmark.by_real_steps)
        landmark.later_dead_ends = {made_up_landmarks(random, 1)[0].dead_end, landmark.dead_end};
      if (landmark.by_real_steps) landmark.dead_end = {};
    }
    const std::string bytes = pack_landmarks(landmarks);
    EXPECT_TRUE(unpack_landmarks(bytes) == landmarks);
    EXPECT_THROW(unpack_landmarks(bytes.substr(0, random.below(bytes.size() - 1))), BadBits);
  }
}

TEST(ProofBytes, TargetsComeBackWithTheirLandmarks) {
  Random random(4);
  std::vector<Landmark> landmarks = made_up_landmarks(random, 9);
  landmarks[3].targets = landmarks[3].dead_end & landmarks[4].dead_end;
  landmarks[8].targets = landmarks[8].dead_end;
  EXPECT_TRUE(unpack_landmarks(pack_landmarks(landmarks)) == landmarks);
}

TEST(ProofBytes, ADeadEndTakesABitForEachFalseCandidate) {
  Random random(2);
  const Puzzle puzzle = make_puzzle(kForumPuzzle);
  const size_t false_candidates = (puzzle.start.candidates - puzzle.solution.candidates).size();
  EXPECT_LE(pack_landmarks(made_up_landmarks(random, 800)).size(), 140 + 100 * (false_candidates + 4));
}

TEST(ProofBytes, NoBytesDoWorseThanThrow) {
  Random random(3);
  const std::string sound = pack_branches({.own = {.moves = {{.family = "digit"}}, .list = {{{0}, {}}, {{}, {0}}}}});
  int refused = 0;
  for (int trial = 0; trial < 2000; trial++) {
    std::string bytes = sound;
    bytes[random.below(bytes.size())] ^= static_cast<char>(1 + random.below(255));
    EXPECT_NE(seal_of("", bytes), seal_of("", sound));
    try {
      const OpenBranches own = unpack_branches(bytes).own;
      for (const OpenBranch& branch : own.list) {
        for (const int move : branch.chosen) EXPECT_LT(move, own.moves.size());
      }
    } catch (const BadBits&) {
      refused++;
    }
  }
  EXPECT_GT(refused, 0);
}

}  // namespace
}  // namespace fewsteps::internal::store
