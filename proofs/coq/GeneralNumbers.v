(* What the steps of the general game calculate with.

   A number carries an interval and the expression that it encloses, and each operation extends both.
   So a running sum costs the same on every turn, and a condition that its interval leaves open can still be compared. *)
Set Warnings "-deprecated".
From Coq Require Import ZArith Reals List Lra Lia Bool.
From Interval Require Import Interval.Interval.
From Ineko Require Import Rules Language Power Syntax Signs Enclosure Comparing Compound.
From Ineko Require Import GeneralRules GeneralLanguage GeneralCaps.
Import ListNotations.
Open Scope R_scope.

(** * Calculators *)

Record calculator := Calculator {
  num : Type;
  of_expr : expr -> num;
  operation : operator -> num -> num -> num;
  raised : num -> num -> num;
  lambda_num : num;
  growth_num : player -> num;
  (* This player's exponent over the other's. *)
  ratio_num : player -> num;
  (* Shows a condition by intervals or, if it is short, by comparing. *)
  surely : forall short : bool, num -> relation -> num -> bool }.
Arguments operation {_}. Arguments raised {_}. Arguments surely {_}.

Declare Scope num_scope.
Delimit Scope num_scope with num.
Bind Scope num_scope with num.
Arguments operation {_} _ _%num _%num. Arguments raised {_} _%num _%num. Arguments surely {_} _ _%num _ _%num.
Infix "+" := (operation Add) : num_scope.
Infix "-" := (operation Sub) : num_scope.
Infix "*" := (operation Mul) : num_scope.
Infix "/" := (operation Div) : num_scope.

Class reliable (v : point) (K : calculator) := {
  stands : num K -> R -> Prop;
  of_expr_stands e : stands (of_expr K e) (value v e);
  operation_stands o X Y x y : stands X x -> stands Y y -> stands (operation o X Y) (operate o x y);
  raised_stands X Y x y : stands X x -> stands Y y -> 0 <= x -> stands (raised X Y) (x ^^ y);
  lambda_stands : stands (lambda_num K) (v 2%nat);
  growth_stands P : stands (growth_num K P) (growth v P);
  ratio_stands P : stands (ratio_num K P) (exponent (game_in v) P / exponent (game_in v) (other P));
  surely_sound short X r Y x y : surely short X r Y = true -> stands X x -> stands Y y -> related r x y }.
Arguments stands {v K _} _%num _%R.

Module Calculating (I : IntervalOps).
Module Import A := Arithmetic I.

Definition calculator_at prec C (found : atom -> bool) :=
  let lift e := (e, enclose prec (known C) (resolve (defs C) e)) in
  let work o n (X Y : expr * enclosure) := tighten (binary prec o n (snd X) (snd Y)) in
  let by_player (X Y : expr * enclosure) P := match P with Alice => X | Bazza => Y end in
  {| num := expr * enclosure;
     of_expr := lift;
     operation o X Y := (Binary o (fst X) (fst Y), work o None X Y);
     (* A power is taken of the part of its base that is not negative. *)
     raised X Y := (Binary Pow (fst X) (fst Y),
       let X := (fst X, tighten (fst (snd X), meet (snd (snd X)) (signs_of AtLeast))) in
       match integer (resolve (defs C) (fst Y)) with
       | Some n => if (0 <? n)%Z &&& (n <=? 100)%Z then work Pow (Some n) X Y else work Power None X Y
       | None => work Power None X Y
       end);
     lambda_num := lift (Var 2);
     growth_num := by_player (lift (Var 4)) (lift (Var 5));
     ratio_num := by_player (lift Ratio) (lift (Var 1 / Var 0)%E);
     surely short X r Y := let s := snd (work Sub None X Y) in
       shows r s ||| short &&& negb (shows (opposite r) s) &&& found (Compare (fst X) r (fst Y)) |}.

Lemma calculator_reliable v prec C found : faithful v C -> (forall a, found a = true -> says v a) ->
  inhabited (reliable v (calculator_at prec C found)).
Proof.
  intros (_ & D & K) sound; pose (stands (X : expr * enclosure) x := value v (fst X) = x /\ encloses (snd X) x).
  assert (lift : forall e, stands (e, enclose prec (known C) (resolve (defs C) e)) (value v e)).
  { split; [easy | rewrite <- (resolve_value v _ e D); now apply enclose_sound]. }
  assert (work : forall o X Y x y, encloses X x -> encloses Y y -> encloses (tighten (binary prec o None X Y)) (operate o x y))
    by (intros; now apply tighten_sound, binary_sound).
  constructor; refine (Build_reliable v (calculator_at prec C found) stands lift _ _ (lift (Var 2)) _ _ _).
  - intros o X Y x y [<- ?] [<- ?]; split; [easy | now apply work].
  - intros X Y x y [<- [EX SX]] [<- ?] N; split; [now apply raise_nonneg | cbn [raised calculator_at snd]].
    assert (encloses (tighten (fst (snd X), meet (snd (snd X)) (signs_of AtLeast))) (value v (fst X)))
      by now apply tighten_sound; split; [| apply has_meet].
    destruct integer as [n |] eqn:W; [destruct (_ &&& _) |]; try now apply (work Power).
    apply (integer_value v) in W; rewrite resolve_value in W by easy; rewrite <- raise_nonneg by easy.
    apply tighten_sound, (binary_sound _ Pow); congruence.
  - intros []; [apply (lift (Var 4)) | apply (lift (Var 5))].
  - intros []; [apply (lift Ratio) | apply (lift (Var 1 / Var 0)%E)].
  - intros short X r Y x y [S | [_ S%sound]%andb_prop]%orb_prop [<- EX] [<- EY]; [| exact S].
    apply (shows_sound _ _ _ (proj2 (work Sub _ _ _ _ EX EY))) in S; destruct r; simpl in *; lra.
Qed.
End Calculating.
Module FastCalculating := Calculating Doubles.
Module PreciseCalculating := Calculating BigFloats.

(* Comparing is slow on what more bits would settle, so with doubles it finds only the facts themselves.
   A long game takes half the time without most of the first level's 128 guard bits. *)
Definition by_calculating C (test : calculator -> bool) :=
  test (FastCalculating.calculator_at (Primitive_ops.PrimitiveFloat.PtoP 53) C (fun a => member a (facts C))) |||
  some (fun bits => let found := is_true (Context (facts C) (defs C) (known C) [bits]) in
                    test (PreciseCalculating.calculator_at (BigFloat.PtoP bits) C found))
    (Pos.max 64 (hd 128%positive (levels C) - 88) :: levels C).

Lemma by_calculating_sound v C test : faithful v C -> by_calculating C test = true ->
  exists K, inhabited (reliable v K) /\ test K = true.
Proof.
  intros F [H | (bits & _ & H)%some_spec]%orb_prop; (eexists; split; [| exact H]).
  - apply FastCalculating.calculator_reliable; [easy | intros a A%member_spec; now apply F].
  - apply PreciseCalculating.calculator_reliable; [easy | intros a; now apply is_true_sound].
Qed.

(** * Turns and caps *)

Definition count n := $(Z.of_nat n).
Lemma count_value v n : value v (count n) = INR n.
Proof. symmetry; apply INR_IZR_INZ. Qed.

Section Caps.
Variable K : calculator.

Definition count_num n := of_expr K (count n).
Definition span_num P m n :=
  let power n := raised (count_num n) (growth_num K P) in match m with O => power n | _ => (power n - power m)%num end.
Definition with_factor P X := match P with Alice => (lambda_num K * X)%num | Bazza => X end.

Context {v : point} {H : reliable v K}.

Lemma count_stands n : stands (count_num n) (INR n).
Proof. rewrite <- (count_value v); apply of_expr_stands. Qed.

Lemma span_stands P m n : stands (span_num P m n) (span (growth v P) m n).
Proof.
  destruct m; [rewrite span_0 | apply (operation_stands Sub)]; apply raised_stands; auto using count_stands, growth_stands, pos_INR.
Qed.

Lemma with_factor_stands P X x : stands X x -> stands (with_factor P X) (factor v P * x).
Proof. destruct P; [apply (operation_stands Mul), lambda_stands | cbn; now rewrite Rmult_1_l]. Qed.
End Caps.

(** * Walks *)

Section Walk.
Context {T : Type} (next : nat -> T -> T) (test : nat -> T -> bool).

(* Tests the states number k + 1 to k + steps, from state number k. *)
Fixpoint walk steps k X :=
  match steps with O => true | S steps => let X := next (S k) X in test (S k) X &&& walk steps (S k) X end.

Lemma walk_sound (kept : nat -> T -> Prop) steps X : walk steps 0 X = true -> kept 0%nat X ->
  (forall k X, (k < steps)%nat -> kept k X -> k = 0%nat \/ test k X = true -> kept (S k) (next (S k) X)) ->
  forall k, (1 <= k <= steps)%nat -> exists X, kept k X /\ test k X = true.
Proof.
  intros W start step; enough (G : forall n j X, (j + n = steps)%nat -> walk n j X = true -> kept j X ->
    j = 0%nat \/ test j X = true -> forall k, (j < k <= steps)%nat -> exists X, kept k X /\ test k X = true)
    by (apply (G steps 0%nat X); auto).
  induction n as [| n IH]; intros j Y E; [lia |]; intros [A B]%andb_prop I P k L.
  apply step in I; [| lia | easy]; destruct (Nat.eq_dec k (S j)) as [-> |]; [eauto |].
  apply (IH (S j) _ ltac:(lia) B I); [auto | lia].
Qed.
End Walk.

(** * What every step does *)

(* For a comparison that may well be false: to ask in vain is slow, so doubles may say no at once. *)
Definition comes_true C a r b :=
  let s := resolved C (fast C) (a - b)%E in (shows r s ||| negb (shows (opposite r) s)) &&& is_true C (Compare a r b).

Lemma comes_true_sound v C a r b : faithful v C -> comes_true C a r b = true -> related r (value v a) (value v b).
Proof. intros F [_ H]%andb_prop; exact (is_true_sound v _ _ F H). Qed.

Definition is_playable C := in_game C &&& all_true C [Compare $0 AtMost (Var 4); Compare $0 AtMost (Var 5)].

Lemma is_playable_sound v C : faithful v C -> is_playable C = true -> playable v.
Proof.
  intros F [(? & ? & ? & _)%(in_game_sound v _ F) A%(all_true_sound v _ _ F)]%andb_prop.
  autorewrite with say in A; simpl in A; repeat split; try easy; intros []; simpl; lra.
Qed.

(* Finds who starts, and whether p = q. *)
Definition with_rules C (step : player -> bool -> bool) :=
  is_playable C &&&
  let is_level := comes_true C (Var 0) Equal (Var 1) in
  if comes_true C (Var 6) Equal $1 then step Alice is_level else comes_true C (Var 6) Equal $2 &&& step Bazza is_level.

Lemma with_rules_sound v C step : faithful v C -> with_rules C step = true ->
  playable v /\ exists is_level, (is_level = true -> level (game_in v)) /\ step (first (game_in v)) is_level = true.
Proof.
  intros F [G%(is_playable_sound v _ F) H]%andb_prop; split; [easy |]; exists (comes_true C (Var 0) Equal (Var 1)); split.
  - intros E%(comes_true_sound v _ _ _ _ F); apply level_at; [apply G | exact E].
  - cbn [game_in game_at power_game game_of first]; cbv zeta in H.
    destruct (comes_true C (Var 6) Equal $1) eqn:E; [| clear E; apply andb_prop in H as [E H]];
      apply (comes_true_sound v _ _ _ _ F) in E; simpl in E; destruct Req_EM_T; easy || lra.
Qed.

Definition whose_turn F n := if Nat.odd n then F else other F.

Definition concludes C conclusion goal := all_found (context_of (levels C) (learn conclusion (facts C))) (with_conditions goal).

Lemma concludes_sound v C conclusion goal : faithful v C -> concludes C conclusion goal = true -> all_say v conclusion -> hold v goal.
Proof. intros F H A; revert H; apply all_found_sound, context_faithful, learn_sound; [easy | apply F]. Qed.
