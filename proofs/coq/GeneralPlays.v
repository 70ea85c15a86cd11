(* Plays, seen from either player; the original game; exchange; monotonicity. *)
Set Warnings "-deprecated".
From Coq Require Import Reals List Lra Lia Classical Setoid.
From Ineko Require Import Rules Power.
From Ineko Require Import GeneralRules GeneralStatements.
Open Scope R_scope.

Lemma other_other P : other (other P) = P.  Proof. now destruct P. Qed.
Lemma other_neq P : other P <> P.  Proof. now destruct P. Qed.
Lemma either P Q : P = Q \/ P = other Q.  Proof. destruct P, Q; auto. Qed.
Lemma if_same P (x y : R) : (if same_player P P then x else y) = x.
Proof. now destruct P. Qed.
Lemma if_other P (x y : R) : (if same_player (other P) P then x else y) = y.
Proof. now destruct P. Qed.

Section Plays.
Variable g : game.

Lemma whose_S n : whose g (S n) = other (whose g n).
Proof.
  unfold whose; rewrite Nat.odd_succ, <- Nat.negb_odd.
  destruct (Nat.odd n); simpl; now rewrite ?other_other.
Qed.
Lemma whose_pred n : whose g n = other (whose g (S n)).
Proof. now rewrite whose_S, other_other. Qed.
Lemma whose_SS n : whose g (S (S n)) = whose g n.
Proof. now rewrite !whose_S, other_other. Qed.
Lemma mover_cons x h : mover g (x :: h) = other (mover g h).
Proof. apply whose_S. Qed.
Lemma turn_of_mover h P : mover g h = P -> turn_of g P (turn h).
Proof. split; [unfold turn; lia | assumption]. Qed.

Definition budget h := cap g (mover g h) (turn h) - sum_pow (exponent g (mover g h)) h.

Lemma legal_budget h x : legal g h x <-> 0 <= x /\ x ^^ exponent g (mover g h) <= budget h.
Proof. unfold legal, budget; cbn [sum_pow]; lra. Qed.

Lemma stuck_budget h : stuck g h <-> budget h < 0.
Proof.
  split.
  - intros S; specialize (S 0); rewrite legal_budget, power_0_l in S; lra.
  - intros H x; rewrite legal_budget; pose proof (power_nonneg x (exponent g (mover g h))); lra.
Qed.

(* Any strategy becomes lawful if it plays 0 in place of its illegal moves. *)
Definition repair (s : strategy) h :=
  if Rle_dec 0 (s h) then
    if Rle_dec (s h ^^ exponent g (mover g h)) (budget h) then s h else 0 else 0.

Lemma repair_lawful s : lawful g (repair s).
Proof.
  intros h; rewrite stuck_budget, legal_budget; unfold repair.
  repeat destruct Rle_dec; rewrite ?power_0_l; lra.
Qed.
Lemma repair_keeps s h : legal g h (s h) -> repair s h = s h.
Proof. rewrite legal_budget; unfold repair; repeat destruct Rle_dec; lra. Qed.

(* P plays s, and the other player t. *)
Definition plays P s t := match P with Alice => occurs g s t | Bazza => occurs g t s end.

Lemma plays_nil P s t : plays P s t nil.
Proof. destruct P; constructor. Qed.
Lemma plays_cons P s t x h : plays P s t (x :: h) <->
  plays P s t h /\ legal g h x /\ x = if same_player (mover g h) P then s h else t h.
Proof.
  split.
  - destruct P; inversion_clear 1; destruct (mover g h); auto.
  - intros (? & ? & ?); destruct P; constructor; auto; now destruct (mover g h).
Qed.
Lemma plays_other P s t : plays (other P) t s = plays P s t.
Proof. now destruct P. Qed.
Lemma beats_plays P s t n : beats g P s t n <->
  exists h, plays P s t h /\ turn h = n /\ mover g h = other P /\ stuck g h.
Proof. now destruct P. Qed.
Lemma beaten_plays P s t n : beats g (other P) t s n <->
  exists h, plays P s t h /\ turn h = n /\ mover g h = P /\ stuck g h.
Proof. now destruct P. Qed.

Lemma plays_unique P s t h : forall h', plays P s t h -> plays P s t h' ->
  length h = length h' -> h = h'.
Proof.
  induction h as [| x h IH]; intros [| x' h']; try easy.
  intros (H & _ & ->)%plays_cons (H' & _ & ->)%plays_cons [= E]; now rewrite (IH h').
Qed.

Lemma stuck_last P s t h h' : plays P s t h -> stuck g h -> plays P s t h' ->
  (length h' <= length h)%nat.
Proof.
  intros H S; induction h' as [| x h' IH]; simpl; [lia |].
  intros (H' & L & _)%plays_cons; specialize (IH H').
  destruct (Nat.eq_dec (length h) (length h')) as [E |]; [| lia].
  rewrite (plays_unique P s t h h') in S by assumption; now apply S in L.
Qed.

Lemma one_loser P s t m n : beats g P s t m -> ~ beats g (other P) t s n.
Proof.
  intros (h & H & _ & M & S)%beats_plays (h' & H' & _ & M' & S')%beaten_plays.
  rewrite (plays_unique P s t h h'), M' in M; auto; [now destruct P |].
  apply Nat.le_antisymm; eapply stuck_last; eauto.
Qed.

Lemma beats_once P s t m n : beats g P s t m -> beats g P s t n -> m = n.
Proof.
  intros (h & H & <- & _ & S)%beats_plays (h' & H' & <- & _ & S')%beats_plays.
  unfold turn; f_equal; apply Nat.le_antisymm; eapply stuck_last; eauto.
Qed.

Lemma play_reaches P s t n : lawful g s -> lawful g t ->
  exists h, plays P s t h /\ (length h = n \/ (length h < n)%nat /\ stuck g h).
Proof.
  intros Hs Ht; induction n as [| n (h & H & [E | [E S]])].
  - exists nil; auto using plays_nil.
  - destruct (classic (stuck g h)) as [S | S]; [exists h; split; [| right; split]; auto; lia |].
    exists ((if same_player (mover g h) P then s h else t h) :: h); split; [| simpl; auto].
    apply plays_cons; destruct same_player; auto.
  - exists h; split; [| right]; auto.
Qed.

(* All three verdicts come from facts about the positions that s can reach. *)
Definition safe_before P s N :=
  forall t h, plays P s t h -> mover g h = P -> (turn h < N)%nat -> ~ stuck g h.

Lemma safe_lasts P s N : lawful g s -> safe_before P s N -> lasts_until g P N.
Proof.
  intros L safe; exists s; split; [assumption |].
  intros t n (h & H & <- & M & S)%beaten_plays; apply Nat.nlt_ge; intros C; eapply safe; eauto.
Qed.
Lemma safe_never P s : lawful g s -> (forall N, safe_before P s N) -> never_loses g P.
Proof.
  intros L safe; exists s; split; [assumption |].
  intros t n (h & H & _ & M & St)%beaten_plays; eapply (safe (S (turn h))); eauto.
Qed.
Lemma safe_wins P s N : lawful g s -> safe_before P s N -> turn_of g (other P) N ->
  (forall t h, plays P s t h -> turn h = N -> stuck g h) -> wins_by g P N.
Proof.
  intros L safe [N1 W] last; exists s; split; [assumption |]; intros t Lt.
  destruct (play_reaches P s t (N - 1) L Lt) as (h & H & C); exists (turn h).
  split; [unfold turn; lia |]; apply beats_plays; exists h; destruct C as [E | [E S]].
  - assert (T : turn h = N) by (unfold turn; lia); repeat split; eauto.
    unfold mover; now rewrite T.
  - repeat split; auto; destruct (either (mover g h) P) as [M |]; [| assumption].
    destruct (safe t h H M); [unfold turn; lia | assumption].
Qed.

(** Greedy and patient moves *)
Hypothesis positive : positive_exponents g.
Definition greedy_move h := budget h ^^ (1 / exponent g (mover g h)).
Definition patient_move h :=
  if Rlt_dec (budget (greedy_move h :: h)) 0 then greedy_move h else 0.

Lemma greedy_spends h : ~ stuck g h -> greedy_move h ^^ exponent g (mover g h) = budget h.
Proof. rewrite stuck_budget; intros; apply power_of_root; [apply positive | lra]. Qed.
Lemma greedy_largest h : ~ stuck g h -> largest g h (greedy_move h).
Proof.
  intros S%greedy_spends; split.
  - apply legal_budget; split; [apply power_nonneg | lra].
  - intros y [_ H]%legal_budget.
    apply (power_le_inv _ _ _ (positive (mover g h))); [apply power_nonneg | lra].
Qed.
Lemma largest_greedy h x : largest g h x -> x = greedy_move h.
Proof.
  intros [H max]; destruct (greedy_largest h) as [H' max']; [intros S; exact (S x H) |].
  apply Rle_antisym; auto.
Qed.
Lemma greedy_lawful s : greedy g s -> lawful g s.
Proof. intros H h S%greedy_largest; rewrite (H h _ S); apply S. Qed.
Lemma patient_move_lawful : lawful g patient_move.
Proof.
  intros h S; unfold patient_move; destruct Rlt_dec; [now apply greedy_largest |].
  rewrite stuck_budget in S; rewrite legal_budget, power_0_l; lra.
Qed.
End Plays.

Theorem general_strategies_exist_holds : general_strategies_exist.
Proof.
  intros g pos; split.
  - assert (greedy g (greedy_move g)) by (intros h x H; symmetry; now apply largest_greedy).
    eauto using greedy_lawful.
  - exists (patient_move g); split; [| now apply patient_move_lawful].
    intros h x ->%largest_greedy; auto; rewrite stuck_budget.
    unfold patient_move; destruct Rlt_dec; tauto.
Qed.

Theorem verdicts_agree_holds : verdicts_agree.
Proof.
  intros g P; split; [| split].
  - intros N (s & L & W); exists s; split; [assumption |]; intros t (n & _ & ?)%W; eauto.
  - intros M N (s & _ & W) (t & (n & ? & B)%W & safe); rewrite other_other in safe.
    apply safe in B; lia.
  - intros (s & L & W); split.
    + intros (t & [m B]%W & W'); destruct (W' s L) as [n B']; exact (one_loser _ _ _ _ _ _ B B').
    + intros (t & [m B]%W & safe); rewrite other_other in safe; exact (safe _ _ B).
Qed.

(** (a) *)
Theorem original_game_holds : original_game.
Proof.
  intros p q lambda g G.
  assert (M : forall h, mover g h = Rules.mover h) by now destruct G as [-> | ->].
  assert (L : forall h x, legal g h x <-> Rules.legal p q lambda h x).
  { intros h x; unfold legal, Rules.legal; rewrite M.
    destruct G as [-> | ->], (Rules.mover h); cbn [power_game game_of cap exponent];
      rewrite ?power_1_r, ?Rmult_1_l by apply pos_INR; reflexivity. }
  assert (S : forall h, stuck g h <-> Rules.stuck p q lambda h)
    by (unfold stuck, Rules.stuck; now setoid_rewrite L).
  assert (W : forall s, lawful g s <-> Rules.lawful p q lambda s)
    by (unfold lawful, Rules.lawful; setoid_rewrite L; now setoid_rewrite S).
  assert (O : forall a b h, occurs g a b h <-> Rules.occurs p q lambda a b h).
  { split; induction 1; constructor; auto; try (now apply L); now rewrite ?M in *. }
  assert (Lo : forall P a b n, loses g P a b n <-> Rules.loses p q lambda P a b n).
  { unfold loses, Rules.loses; setoid_rewrite O; setoid_rewrite S; now setoid_rewrite M. }
  assert (B : forall P s t n, beats g P s t n <-> Rules.beats p q lambda P s t n)
    by (intros [|] s t n; apply Lo).
  assert (X : forall h x, largest g h x <-> Rules.largest p q lambda h x)
    by (unfold largest, Rules.largest; now setoid_rewrite L).
  do 2 (split; [assumption |]); split; [| split; [| split; [| split]]].
  - unfold endless, Rules.endless; now setoid_rewrite O.
  - unfold wins, Rules.wins, winning, Rules.winning; setoid_rewrite W; now setoid_rewrite B.
  - unfold wins_by, Rules.wins_by; setoid_rewrite W; now setoid_rewrite B.
  - unfold greedy, Rules.greedy; now setoid_rewrite X.
  - unfold patient, Rules.patient; setoid_rewrite X; now setoid_rewrite S.
Qed.

(** (b) *)
Theorem exchange_holds : exchange.
Proof.
  intros p q A B F g g'.
  assert (M : forall h, mover g' h = other (mover g h))
    by (intros h; unfold mover, whose; now destruct Nat.odd).
  assert (L : forall h x, legal g' h x <-> legal g h x)
    by (intros h x; unfold legal; rewrite M; now destruct (mover g h)).
  assert (S : forall h, stuck g' h <-> stuck g h) by (unfold stuck; now setoid_rewrite L).
  assert (W : forall s, lawful g' s <-> lawful g s)
    by (unfold lawful; setoid_rewrite L; now setoid_rewrite S).
  assert (O : forall a b h, occurs g' b a h <-> occurs g a b h).
  { split; induction 1; constructor; auto; try (now apply L);
      rewrite ?M in *; now destruct (mover g h). }
  assert (Lo : forall P a b n, loses g' (other P) b a n <-> loses g P a b n).
  { intros P a b n; split; intros (h & ?%O & ? & E & ?%S); exists h; repeat split; auto;
      rewrite ?M in *; now destruct (mover g h), P. }
  assert (Be : forall P s t n, beats g' (other P) s t n <-> beats g P s t n)
    by (intros [|] s t n; [apply (Lo Bazza) | apply (Lo Alice)]).
  split; [| split; [| split]].
  - intros P; unfold carries, wins, winning, wins_by, never_loses, lasts_until.
    setoid_rewrite W; setoid_rewrite Be; auto.
  - intros P a b n; apply Lo.
  - unfold endless; now setoid_rewrite O.
  - unfold greedy, largest; now setoid_rewrite L.
Qed.

(** (e) *)
Record favours P g g' : Prop := {
  same_mover h : mover g' h = mover g h;
  more_moves h x : mover g h = P -> legal g h x -> legal g' h x;
  fewer_moves h x : mover g h = other P -> legal g' h x -> legal g h x }.

Lemma favours_flip P g g' : favours P g g' -> favours (other P) g' g.
Proof. intros [M ? ?]; split; intros h; rewrite M, ?other_other; auto. Qed.

(* If the repaired s loses the easier game, then s loses the harder one no later. *)
Lemma loss_transfers P g g' s t n : favours P g g' -> lawful g s ->
  beats g' (other P) t (repair g' s) n ->
  exists m, (m <= n)%nat /\ beats g (other P) (repair g t) s m.
Proof.
  intros [M more fewer] L.
  assert (follow : forall h, plays g' P (repair g' s) t h -> plays g P s (repair g t) h \/
    exists m, (m <= turn h)%nat /\ beats g (other P) (repair g t) s m).
  { induction h as [| x h IH]; [auto using plays_nil |].
    intros ([H | (m & ? & ?)]%IH & Lx & E)%plays_cons; [| right; exists m; split; [now apply le_S | easy]].
    rewrite M in E; rewrite plays_cons; destruct (either (mover g h) P) as [W | W]; rewrite W in *.
    - rewrite if_same in *; destruct (classic (stuck g h)) as [S | S].
      + right; exists (turn h); split; [apply Nat.le_succ_diag_r | apply beaten_plays; eauto].
      + left; rewrite repair_keeps in E by auto; subst x; auto.
    - rewrite if_other in *; subst x; left; rewrite repair_keeps; auto. }
  intros (h & [H |]%follow & <- & W & S)%beaten_plays; [| assumption].
  exists (turn h); split; [auto |]; apply beaten_plays; exists h; rewrite M in W.
  repeat split; auto; intros x Lx; apply (S x); auto.
Qed.

Lemma favours_carries P g g' : favours P g g' -> carries g P g' P.
Proof.
  intros F; pose proof (fun t s n => loss_transfers _ _ _ t s n (favours_flip _ _ _ F)) as win.
  rewrite other_other in win.
  repeat split; [| intros N | | intros N]; intros (s & L & H);
    exists (repair g' s); (split; [apply repair_lawful |]).
  - intros t Lt; destruct (H _ (repair_lawful g t)) as (n & (m & _ & ?)%win); eauto.
  - intros t Lt; destruct (H _ (repair_lawful g t)) as (n & ? & (m & ? & ?)%win); auto.
    exists m; split; [lia | assumption].
  - intros t n (m & _ & B)%(loss_transfers _ _ _ _ _ _ F L); exact (H _ _ B).
  - intros t n (m & ? & B%H)%(loss_transfers _ _ _ _ _ _ F L); lia.
Qed.

Theorem optimal_monotone_holds : optimal_monotone.
Proof.
  intros p q A A' B B' F HA HB g g'.
  assert (H : favours Alice g g').
  { split; [reflexivity | |]; intros h x W; unfold legal; change (mover g' h) with (mover g h);
      rewrite W; cbn [g g' game_of cap exponent other];
      assert (T : (1 <= turn h)%nat) by (unfold turn; lia);
      specialize (HA _ T); specialize (HB _ T); lra. }
  split; apply favours_carries; [| apply (favours_flip Alice)]; assumption.
Qed.
